#include "server_save.hpp"

#include <weft/core/log.hpp>
#include <weft/save/save_file.hpp>

#include <cerrno>
#include <unistd.h>

namespace weft::detail {
namespace {

/// As `world.1.save`, or with the first number that is free.
Result<> keep_earlier_save(const std::filesystem::path& path) {
    for (int number = 1;; ++number) {
        const std::filesystem::path kept =
            path.parent_path() / concat(path.stem().string(), '.', number, path.extension().string());
        std::error_code failure;
        if (exists(symlink_status(kept, failure))) continue;
        if (!copy_file(path, kept, failure))
            return Error(
                concat("cannot keep the earlier ", path.string(), " as ", kept.string(), ": ", failure.message()));
        log::info("the earlier ", path.string(), " is kept as ", kept.string());
        return {};
    }
}

} // namespace

Result<> check_server_save(const RunPlan& plan) {
    const std::filesystem::path path = plan.save_path;
    std::error_code unknown;
    if (is_other(path, unknown) || access(absolute(path, unknown).parent_path().c_str(), W_OK) == 0) return {};
    return Error(concat("cannot write ", plan.save_path, ": ", std::generic_category().message(errno),
                        "; name another file with --save"));
}

Result<> save_server(const World& world, const RunPlan& plan) {
    const std::filesystem::path path = plan.save_path;
    std::error_code unknown;
    if (is_regular_file(path, unknown) && !equivalent(path, plan.load_path, unknown)) {
        // The save's own backup still holds it.
        if (const Result<> kept = keep_earlier_save(path); !kept) log::warning(kept.error().what());
    }
    if (Result<> saved = save_world(world, path); !saved) return saved;
    log::info("the world is saved in ", plan.save_path);
    return {};
}

} // namespace weft::detail
