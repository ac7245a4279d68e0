#pragma once

// Scenes, the plain components that they are made of, and the systems that give them their meaning.

#include <weft/scene/animation.hpp>
#include <weft/scene/appearance.hpp>
#include <weft/scene/camera.hpp>
#include <weft/scene/camera3.hpp>
#include <weft/scene/camera_controllers.hpp>
#include <weft/scene/first_person.hpp>
#include <weft/scene/image_ids.hpp>
#include <weft/scene/interpolation.hpp>
#include <weft/scene/lights.hpp>
#include <weft/scene/mesh.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/outline.hpp>
#include <weft/scene/particle_emitter.hpp>
#include <weft/scene/scene.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/scene/scenery.hpp>
#include <weft/scene/sheet.hpp>
#include <weft/scene/sheets.hpp>
#include <weft/scene/systems.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/tileset.hpp>
#include <weft/scene/timer.hpp>
#include <weft/scene/transform.hpp>
#include <weft/scene/transform3.hpp>
#include <weft/scene/tween.hpp>
