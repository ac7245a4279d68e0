#include "sheet_library.hpp"

#include "sheet_rules.hpp"

#include <weft/core/log.hpp>
#include <weft/sim/simulation.hpp>

namespace weft {
namespace detail {
namespace {

Result<SheetVersion> decode_version(std::span<const std::byte> bytes, std::string_view name) {
    Result<Sheet> sheet = parse_sheet(bytes, name);
    if (!sheet) return sheet.error();
    return SheetVersion{hash_bytes(bytes), *std::move(sheet)};
}

const SheetVersion* find_reload(const ReloadedSheets* reloaded, AssetId file) {
    if (reloaded == nullptr) return nullptr;
    const auto found = reloaded->files.find(file);
    return found == reloaded->files.end() ? nullptr : &found->second;
}

SheetLibrary* library_in(const World& view) {
    const auto* service = view.try_resource<SheetService>();
    if (service == nullptr) throw Error("weft::Sheets needs an App, or a Simulation that add_scene_systems was given");
    return service->library.get();
}

} // namespace

SheetLibrary::Entry SheetLibrary::read(AssetId file) const {
    const Result<Asset> asset = assets_.read(file);
    Result<Sheet> sheet = asset ? parse_sheet(asset->bytes, file.path()) : asset.error();
    const Live<SheetVersion> on_disk = load_live<SheetVersion>(assets_, file, decode_version);
    // The live file meets the same fault, and logs it.
    if (!sheet) return {.first = sheet.error(), .on_disk = on_disk};
    locate_images(*sheet, file, assets_);
    return {Shared<Sheet>(*std::move(sheet)), asset->hash, on_disk};
}

Result<Shared<Sheet>> SheetLibrary::get(AssetId file, const ReloadedSheets* reloaded) {
    const std::scoped_lock lock(mutex_);
    auto entry = entries_.find(file);
    if (entry == entries_.end()) entry = entries_.emplace(file, read(file)).first;
    if (const SheetVersion* newer = find_reload(reloaded, file)) return newer->sheet;
    return entry->second.first;
}

void SheetLibrary::add(AssetId name, Sheet sheet) {
    if (!name) throw Error("a sheet needs a name");
    if (const std::string fault = fault_of(sheet); !fault.empty())
        throw Error(concat("the sheet '", name.path(), "': ", fault));
    const std::scoped_lock lock(mutex_);
    if (!entries_.emplace(name, Entry{.first = Shared<Sheet>(std::move(sheet))}).second)
        throw Error(concat("there is a sheet '", name.path(), "' already"));
}

void SheetLibrary::send_changes(const ReloadedSheets* reloaded, Messages& messages) {
    const std::scoped_lock lock(mutex_);
    for (auto& [file, entry] : entries_) {
        const std::shared_ptr<const SheetVersion> on_disk = entry.on_disk.get();
        if (!on_disk) continue;
        // The world's version moves too: a load or a rewind can bring back an old one.
        const SheetVersion* newer = find_reload(reloaded, file);
        const std::pair sources(newer != nullptr ? newer->source : entry.first_source, on_disk->source);
        const auto before = std::exchange(entry.last_compared, sources);
        // If the disk has gone back to the world's version, an earlier message may still be waiting for a tick.
        const bool undone = before.first != before.second && before.second != sources.second;
        if (sources == before || (sources.first == sources.second && !undone)) continue;

        SheetChanged change{file, *on_disk};
        locate_images(change.version.sheet.write(), file, assets_);
        messages.send(change);
        complaints_.erase(file);
    }
}

bool SheetLibrary::first_complaint(AssetId file, std::string_view clip) {
    const std::scoped_lock lock(mutex_);
    auto& clips = complaints_[file];
    return !clips.contains(clip) && clips.emplace(clip).second;
}

void accept_reloads(World& world, const MessageReader<SheetChanged>& changes) {
    for (const auto& [player, change] : changes) {
        if (const std::string fault = fault_of(*change.version.sheet); !fault.empty()) {
            log::warning("player ", player, " sent a version of ", change.file.path(), " that is refused: ", fault);
            continue;
        }
        if (world.try_resource<ReloadedSheets>() == nullptr) world.insert_resource(ReloadedSheets{});
        world.resource<ReloadedSheets>().files.insert_or_assign(change.file, change.version);
    }
}

} // namespace detail

Sheets::Sheets(Simulation& simulation) : library_(detail::library_in(simulation.view())), world_(&simulation.world()) {}

Sheets::Sheets(SystemSetup& setup)
    : library_(detail::library_in(setup.world(Role::View))),
      world_(&setup.use_resource(type_of<detail::ReloadedSheets>(), SystemSetup::Access::Read)) {}

Result<Shared<Sheet>> Sheets::get(AssetId file) const {
    return library_->get(file, world_->try_resource<detail::ReloadedSheets>());
}

void Sheets::add(AssetId name, Sheet sheet) {
    library_->add(name, std::move(sheet));
}

} // namespace weft
