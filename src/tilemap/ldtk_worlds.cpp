// A project's worlds: where each level is written, and where it lies.

#include "ldtk_project.hpp"

#include <weft/core/text.hpp>
#include <weft/save/detail/guarded.hpp>

namespace weft::detail::tilemap {
namespace ldtk {
namespace {

JsonTree parse_named(AssetId file, std::span<const std::byte> bytes) {
    return guarded(file.path(), [&] { return parse_json(bytes); }).value();
}

std::string_view file_name_of(AssetId file) {
    return file.path().substr(file.path().rfind('/') + 1);
}

class WorldReader {
public:
    /// With `only`, just the level in that file is read.
    WorldReader(Sources& sources, Json root, AssetId only) : project_(sources, root), root_(root), only_(only) {}

    LevelFile read() {
        file_ = {.editor = LevelFile::Editor::Ldtk, .version = std::string(root_.text_or("jsonVersion"))};
        if (!file_.version.empty() && !file_.version.starts_with("0.") && !file_.version.starts_with("1."))
            project_.sources().warn(
                root_.message(concat("is of format ", file_.version, ", and the newest known is 1.5.3")));

        const std::vector<Json> worlds = root_.list("worlds");
        if (worlds.empty() && !root_.find("levels")) root_.fail(R"(lacks "levels")");
        if (worlds.empty() || !root_.list("levels").empty()) read_world(root_, "");
        for (const Json world : worlds) read_world(world, world["identifier"].id());
        return std::move(file_);
    }

private:
    void read_world(Json world, std::string_view name) {
        // Files from before 0.6 have no layout, and no places.
        const std::string_view layout = world.text_or("worldLayout", "LinearHorizontal");
        const bool across = layout == "LinearHorizontal";
        const bool linear = across || layout == "LinearVertical";
        const std::vector<Json> entries = world.list("levels");
        std::map<int, std::string> ids; // Before 1.0, neighbours were named by number.
        for (const Json entry : entries) {
            const std::optional<Json> iid = entry.find("iid");
            if (const auto uid = entry.find("uid")) ids[uid->whole()] = iid ? iid->id() : concat(uid->whole());
        }

        const std::size_t first = file_.levels.size();
        Vec2 next;
        for (const Json each : entries) {
            const Subject subject = world.subject().part("level", each["identifier"].text());
            const Json entry = each.about(subject);
            const Vec2 position = linear ? next : Vec2{coordinate(entry, "worldX"), coordinate(entry, "worldY")};
            (across ? next.x : next.y) += static_cast<float>(entry[across ? "pxWid" : "pxHei"].whole(1, max_pixels));
            const AssetId separate = project_.locate(entry.text_or("externalRelPath"));
            if (only_ && file_name_of(separate) != file_name_of(only_)) continue;

            Level level = separate && !entry.find("layerInstances") ? read_separate(entry, separate)
                                                                    : read_level(project_, entry);
            level.world = name;
            level.world_position = position;
            level.world_depth = entry.whole_or("worldDepth", 0, -max_int, max_int);
            if (const auto color = root_.find("bgColor"); color && level.background.a == 0)
                level.background = color->color();
            if (!linear) level.neighbors = neighbors_of(entry, ids);
            if (linear && file_.levels.size() > first) {
                level.neighbors.push_back({file_.levels.back().id, across ? "w" : "n"});
                file_.levels.back().neighbors.push_back({level.id, across ? "e" : "s"});
            }
            file_.levels.push_back(std::move(level));
        }
    }

    static float coordinate(Json level, std::string_view key) { return level.number_or(key, 0, -1e9F, 1e9F); }

    static std::vector<LevelNeighbor> neighbors_of(Json level, const std::map<int, std::string>& ids) {
        std::vector<LevelNeighbor> neighbors;
        for (const Json neighbor : level.list("__neighbours")) {
            const std::string side(neighbor["dir"].text());
            if (const auto iid = neighbor.find("levelIid"))
                neighbors.push_back({std::string(iid->text()), side});
            else if (const auto found = ids.find(neighbor["levelUid"].whole()); found != ids.end())
                neighbors.push_back({found->second, side});
        }
        return neighbors;
    }

    Level read_separate(Json entry, AssetId file) {
        if (!separate_files_.insert(file).second) entry.fail(concat("is in ", file.path(), ", as another level is"));
        const Result<std::span<const std::byte>> bytes = project_.sources().read_document(file);
        if (!bytes) entry.fail(concat("is in a file that cannot be read: ", bytes.error().what()));
        const JsonTree tree = parse_named(file, *bytes);
        const Subject subject{file, entry.subject().name};
        return read_level(project_, {tree.root(), subject});
    }

    Project project_;
    Json root_;
    AssetId only_;
    LevelFile file_;
    std::set<AssetId> separate_files_;
};

/// A level's own file lacks the tilesets and all other definitions. LDtk keeps it in a folder that has its project's
/// name, so that is where to find them.
LevelFile read_through_project(Sources& sources, AssetId file) {
    const Result<std::filesystem::path> path = sources.assets().find(file);
    const std::string stem = concat("../", path ? path->lexically_normal().parent_path().filename().string() : "");
    for (const char* ending : {".ldtk", ".json"}) {
        const AssetId project = beside(file, stem + ending);
        if (!sources.assets().find(project)) continue;
        const JsonTree tree = parse_named(project, sources.read_document(project).value());
        const Subject subject{project};
        LevelFile read = WorldReader(sources, {tree.root(), subject}, file).read();
        if (!read.levels.empty()) return read;
        throw Error(concat(file.path(), ": is a level that its project, ", project.path(), ", does not list"));
    }
    throw Error(concat(file.path(), ": is one level of an LDtk project, which holds its tilesets and is not at ",
                       beside(file, stem + ".ldtk").path(), "; give the project, and the level's name"));
}

} // namespace
} // namespace ldtk

LevelFile read_ldtk(Sources& sources, AssetId file, JsonNode root) {
    if (root.find("layerInstances") && !root.find("defs")) return ldtk::read_through_project(sources, file);
    const ldtk::Subject subject{file};
    return ldtk::WorldReader(sources, {root, subject}, {}).read();
}

} // namespace weft::detail::tilemap
