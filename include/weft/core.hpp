#pragma once

// Errors, the log, maths, random numbers, allocators, the job pool, reflection and hashing.

#include <weft/core/align.hpp>
#include <weft/core/arena.hpp>
#include <weft/core/blend.hpp>
#include <weft/core/bytes.hpp>
#include <weft/core/codec.hpp>
#include <weft/core/color.hpp>
#include <weft/core/define_type.hpp>
#include <weft/core/ease.hpp>
#include <weft/core/error.hpp>
#include <weft/core/float_check.hpp>
#include <weft/core/function_ref.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/image_filter.hpp>
#include <weft/core/insets.hpp>
#include <weft/core/job_pool.hpp>
#include <weft/core/log.hpp>
#include <weft/core/log_tap.hpp>
#include <weft/core/mat.hpp>
#include <weft/core/math.hpp>
#include <weft/core/object_pool.hpp>
#include <weft/core/pool_allocator.hpp>
#include <weft/core/quat.hpp>
#include <weft/core/random.hpp>
#include <weft/core/rect.hpp>
#include <weft/core/reflect.hpp>
#include <weft/core/result.hpp>
#include <weft/core/shared.hpp>
#include <weft/core/text.hpp>
#include <weft/core/value.hpp>
#include <weft/core/vec.hpp>
