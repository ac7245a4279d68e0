#pragma once

#include <weft/save/detail/json_tree.hpp>

#include <weft/core/result.hpp>

#include <new>

namespace weft::detail {

/// Turns what `work` throws into an error that names the file. A game's own hooks may throw anything.
template <class Work>
auto guarded(std::string_view name, const Work& work) -> Result<decltype(work())> {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return Error(in_file(name, "there is not enough memory for it"));
    } catch (const std::exception& error) {
        return Error(in_file(name, error.what()));
    }
}

} // namespace weft::detail
