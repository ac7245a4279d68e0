#pragma once

#include <weft/ai/trees.hpp>
#include <weft/assets/live.hpp>
#include <weft/core/shared.hpp>
#include <weft/sim/messages.hpp>

#include <map>
#include <mutex>

namespace weft::detail {

/// The message of a reload. It carries the file's text, so that no tick depends on what is on disk by then.
struct TreeChanged {
    static constexpr const char* type_name = "weft::TreeChanged";

    AssetId file;
    Shared<std::string> text;
};

/// A resource from the first reload on, which takes the place of what the files first held.
struct ReloadedTrees {
    static constexpr const char* type_name = "weft::ReloadedTrees";

    std::map<AssetId, Shared<std::string>> files;
};

/// Each file as it was when first asked for, which never changes, and the trees that its text has been made into.
class TreeLibrary {
public:
    explicit TreeLibrary(Assets assets) : assets_(std::move(assets)) {}

    [[nodiscard]] Result<TreeCore> get(AssetId file, const LeafSet& leaves, const ReloadedTrees* reloaded);
    void add(const TreeCore& tree);
    /// For the tools: one that was added, or the latest to be read from that file.
    [[nodiscard]] std::optional<TreeCore> find(BrainName name);

    /// Sends a `TreeChanged` for each file that differs from the world's version of it, and warns of a broken one.
    void send_changes(const ReloadedTrees* reloaded, Messages& messages);

private:
    struct Reading {
        std::weak_ptr<const std::vector<TreeNodeSpec>> leaves;
        Shared<std::string> text;
        Result<TreeCore> tree;
    };

    struct File {
        Result<Shared<std::string>> first;
        Live<FileContents> on_disk;
        std::vector<Reading> readings; ///< One for each set of leaves.
        // What `send_changes` last saw in the world and on disk, and whether it sent that.
        Shared<std::string> compared_text;
        std::optional<Hash> compared_disk;
        bool sent = false;
    };

    [[nodiscard]] File open(AssetId file) const;
    [[nodiscard]] static Result<Shared<std::string>> text_in_world(AssetId id, const File& file,
                                                                   const ReloadedTrees* reloaded);
    [[nodiscard]] static Result<> check(AssetId id, const File& file, std::string_view text);

    Assets assets_;
    std::mutex mutex_;
    std::map<AssetId, File> files_;
    std::map<BrainName, TreeCore> added_;
    std::map<BrainName, TreeCore> latest_;
};

/// A resource of the view, which is the one place that a parameter's set-up can reach.
struct TreeService {
    static constexpr bool view = true;
    static constexpr bool reflect = false;
    static constexpr const char* type_name = "weft::TreeService";

    std::unique_ptr<TreeLibrary> library;
};

} // namespace weft::detail
