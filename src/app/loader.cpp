#include <weft/app/loader.hpp>

#include <weft/core/log.hpp>
#include <weft/ecs/world.hpp>

namespace weft {

Result<> Loader::load(const SaveSlots& slots, std::string_view slot, const World& present) {
    World saved;
    saved.restore(present.snapshot());
    const Result<LoadReport> report = slots.load(slot, saved, {.keep_other_resources = true});
    if (!report) return report.error();
    if (!report->empty()) log::warning("the save '", slot, "': ", *report);
    load(saved.snapshot());
    return {};
}

} // namespace weft
