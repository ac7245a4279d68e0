#pragma once

// 2D collision, rigid bodies, joints, ropes and characters. Call `add_physics` to use them.

#include <weft/physics/body.hpp>
#include <weft/physics/character.hpp>
#include <weft/physics/collider.hpp>
#include <weft/physics/colliders.hpp>
#include <weft/physics/contacts.hpp>
#include <weft/physics/joints.hpp>
#include <weft/physics/settings.hpp>
#include <weft/physics/verlet.hpp>
