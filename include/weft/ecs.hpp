#pragma once

#include <weft/ecs/schedule.hpp>
#include <weft/ecs/world.hpp>
