#pragma once

#include <weft/assets/assets.hpp>
#include <weft/save/prefab.hpp>
#include <weft/tilemap/properties.hpp>

#include <map>
#include <mutex>
#include <set>

namespace weft::detail::tilemap {

/// Whether it is one of Weft's own types, which give way to a game's.
[[nodiscard]] bool is_engine_type(const TypeInfo& type);
/// Whether `name` is the type's, with or without its namespace, and however it is spelled.
[[nodiscard]] bool is_called(const TypeInfo& type, std::string_view name);

/// Where prefabs are found. Safe on any thread.
class PrefabFolders {
public:
    PrefabFolders(Assets assets, Prefabs prefabs) : assets_(std::move(assets)), prefabs_(std::move(prefabs)) {}

    /// Throws if there is one, but it is broken.
    [[nodiscard]] std::optional<Prefab> find(std::string_view folder, std::string_view type);
    /// The path of the folder's file whose name is nearly this, or nothing.
    [[nodiscard]] std::string near_miss(std::string_view folder, std::string_view type) const;
    /// True only the first time for each pair, so that a name that finds nothing is looked into once.
    [[nodiscard]] bool is_first_miss(std::string_view scope, std::string_view name);

private:
    /// The first answer stands, so that a tick which is played again spawns the same.
    [[nodiscard]] bool was_on_disk(AssetId file);
    /// One that `Prefabs::add` named, and never a file.
    [[nodiscard]] std::optional<Prefab> find_added(AssetId name);

    Assets assets_;
    Prefabs prefabs_;
    std::mutex mutex_;
    std::map<AssetId, bool> on_disk_;
    std::set<std::pair<std::string, std::string>> looked_for_;
};

/// What the names in a level mean to the program. It remembers its answers, so it lasts for one spawn.
class Classes {
public:
    Classes(PrefabFolders& folders, std::string folder) : folders_(folders), folder_(std::move(folder)) {}

    /// The class's prefab, or else one that has only the component of that name, or else an empty one. Throws for a
    /// broken prefab. `place` is for a warning.
    [[nodiscard]] const Prefab& prefab_for(const std::string& type, std::string_view place);

    /// Null if there is none. One of Weft's must be spelled exactly, or a class such as "tile" would find one by
    /// chance. Throws if several have the name.
    [[nodiscard]] const TypeInfo* find_component(std::string_view name);
    /// `; did you mean 'x'?`, or nothing.
    [[nodiscard]] std::string suggest_component(std::string_view name);
    /// For a property that fills no field. Logs, once, if it nearly names one of the component's that none of `all`
    /// does.
    void warn_of_near_field(const TypeInfo& component, std::string_view name, const Properties& all,
                            std::string_view place);

private:
    /// Logs, once for each class, if a prefab or one of the game's components has nearly this name.
    void warn_of_near_class(std::string_view type, std::string_view place);
    /// By the loose name that each has without its namespace.
    [[nodiscard]] const std::multimap<std::string, const TypeInfo*>& components();

    PrefabFolders& folders_;
    std::string folder_;
    std::map<std::string, Prefab> prefabs_;
    std::multimap<std::string, const TypeInfo*> components_;
};

} // namespace weft::detail::tilemap
