#include "tree_library.hpp"

#include "compiled_tree.hpp"

#include <weft/core/log.hpp>
#include <weft/sim/simulation.hpp>

namespace weft {
namespace detail {
namespace {

Result<TreeCore> parse_tree_text(std::string_view text, AssetId file, const LeafSet& leaves) {
    return TreeCore::parse(std::as_bytes(std::span(text)), file.path(), leaves);
}

TreeLibrary* tree_library_in(const World& view) {
    const auto* service = view.try_resource<TreeService>();
    if (service == nullptr) throw Error("weft::Trees needs weft::add_ai(simulation) to be called first");
    return service->library.get();
}

struct WatchTrees {
    TreeLibrary* library;

    void update(const ReloadedTrees* reloaded, Messages& messages) const { library->send_changes(reloaded, messages); }
};

void accept_tree_reloads(World& world, MessageReader<TreeChanged> changes) {
    for (const auto& [player, change] : changes) {
        if (world.try_resource<ReloadedTrees>() == nullptr) world.insert_resource(ReloadedTrees{});
        world.resource<ReloadedTrees>().files.insert_or_assign(change.file, change.text);
    }
}

} // namespace

TreeLibrary::File TreeLibrary::open(AssetId file) const {
    const Result<Asset> asset = assets_.read(file);
    const Live<FileContents> on_disk = load_live_file(assets_, file);
    if (!asset) return {.first = asset.error(), .on_disk = on_disk};
    const Shared<std::string> text(
        std::string(reinterpret_cast<const char*>(asset->bytes.data()), asset->bytes.size()));
    return {.first = text, .on_disk = on_disk};
}

Result<Shared<std::string>> TreeLibrary::text_in_world(AssetId id, const File& file, const ReloadedTrees* reloaded) {
    if (reloaded != nullptr)
        if (const auto newer = reloaded->files.find(id); newer != reloaded->files.end()) return newer->second;
    return file.first;
}

Result<TreeCore> TreeLibrary::get(AssetId file, const LeafSet& leaves, const ReloadedTrees* reloaded) {
    const std::scoped_lock lock(mutex_);
    auto entry = files_.find(file);
    if (entry == files_.end()) entry = files_.emplace(file, open(file)).first;
    const Result<Shared<std::string>> text = text_in_world(file, entry->second, reloaded);
    if (!text) return text.error();

    std::vector<Reading>& readings = entry->second.readings;
    for (const Reading& reading : readings)
        if (reading.text.shares_with(*text) && reading.leaves.lock() == leaves) return reading.tree;

    std::erase_if(readings, [&](const Reading& old) { return old.leaves.expired() || old.leaves.lock() == leaves; });
    Result<TreeCore> tree = parse_tree_text(**text, file, leaves);
    // A save or another player can bring a version that these leaves do not suit.
    if (const auto& first = entry->second.first; !tree && first && !first->shares_with(*text)) {
        log::warning("a reloaded version of ", tree.error().what(), "; using the file as it was first read");
        tree = parse_tree_text(**first, file, leaves);
    }
    readings.push_back({leaves, *text, tree});
    if (tree) latest_.insert_or_assign(tree->compiled().name, *tree);
    return tree;
}

void TreeLibrary::add(const TreeCore& tree) {
    const std::scoped_lock lock(mutex_);
    const BrainName name = tree.compiled().name;
    if (&added_.emplace(name, tree).first->second.compiled() != &tree.compiled())
        throw Error(concat("there is a behaviour tree '", name.text(), "' already"));
}

std::optional<TreeCore> TreeLibrary::find(BrainName name) {
    const std::scoped_lock lock(mutex_);
    for (const auto* trees : {&added_, &latest_})
        if (const auto found = trees->find(name); found != trees->end()) return found->second;
    return std::nullopt;
}

Result<> TreeLibrary::check(AssetId id, const File& file, std::string_view text) {
    for (const Reading& reading : file.readings) {
        const LeafSet leaves = reading.leaves.lock();
        if (!leaves) continue;
        if (const Result<TreeCore> tree = parse_tree_text(text, id, leaves); !tree) return tree.error();
    }
    return {};
}

void TreeLibrary::send_changes(const ReloadedTrees* reloaded, Messages& messages) {
    const std::scoped_lock lock(mutex_);
    for (auto& [id, file] : files_) {
        const std::shared_ptr<const FileContents> on_disk = file.on_disk.get();
        if (!on_disk) continue;
        // The world's version moves too: a load or a rewind can bring back an old one.
        const Result<Shared<std::string>> in_world = text_in_world(id, file, reloaded);
        const Shared<std::string> text = in_world ? *in_world : Shared<std::string>();
        const bool world_moved = !std::exchange(file.compared_text, text).shares_with(text);
        const bool disk_moved = std::exchange(file.compared_disk, on_disk->hash) != on_disk->hash;
        if (!world_moved && !disk_moved) continue;
        // If the disk has gone back to the world's version, an earlier message may still be waiting for a tick.
        if (world_moved) file.sent = false;
        if (*text == on_disk->bytes && !file.sent) continue;

        if (const Result<> checked = check(id, file, on_disk->bytes); !checked) {
            log::warning(checked.error().what(), "; keeping the last good version");
            continue;
        }
        messages.send(TreeChanged{id, Shared<std::string>(on_disk->bytes)});
        file.sent = true;
    }
}

void add_tree_systems(Simulation& simulation) {
    TreeLibrary* library = simulation.view()
                               .insert_resource(TreeService{std::make_unique<TreeLibrary>(simulation.assets())})
                               .library.get();
    simulation.add_system(Phase::Controls, WatchTrees{library}, {.name = "weft::watch_trees"});
    simulation.add_system<accept_tree_reloads>(Phase::Input,
                                               {.priority = first_priority, .name = "weft::reload_trees"});
}

} // namespace detail

Trees::Trees(Simulation& simulation)
    : library_(detail::tree_library_in(simulation.view())), world_(&simulation.world()) {}

Trees::Trees(SystemSetup& setup)
    : library_(detail::tree_library_in(setup.world(Role::View))),
      world_(&setup.use_resource(type_of<detail::ReloadedTrees>(), SystemSetup::Access::Read)) {}

Result<detail::TreeCore> Trees::get_core(AssetId file, const detail::LeafSet& leaves) const {
    return library_->get(file, leaves, world_->try_resource<detail::ReloadedTrees>());
}

void Trees::add_core(const detail::TreeCore& tree) {
    library_->add(tree);
}

} // namespace weft
