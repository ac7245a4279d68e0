#pragma once

#include <weft/assets/live.hpp>
#include <weft/scene/sheets.hpp>
#include <weft/sim/messages.hpp>

#include <memory>
#include <mutex>
#include <set>

namespace weft::detail {

struct SheetVersion {
    static constexpr const char* type_name = "weft::SheetVersion";

    Hash source = 0; ///< Of the file's bytes.
    Shared<Sheet> sheet;
};

/// The message of a reload. It carries the whole sheet, so that no tick depends on what is on disk by then.
struct SheetChanged {
    static constexpr const char* type_name = "weft::SheetChanged";

    AssetId file;
    SheetVersion version;
};

/// A resource from the first reload on, which takes the place of what the library holds.
struct ReloadedSheets {
    static constexpr const char* type_name = "weft::ReloadedSheets";

    std::map<AssetId, SheetVersion> files;
};

/// Each sheet as it was when first asked for, which never changes, and its file as it is now.
class SheetLibrary {
public:
    explicit SheetLibrary(Assets assets) : assets_(std::move(assets)) {}

    [[nodiscard]] Result<Shared<Sheet>> get(AssetId file, const ReloadedSheets* reloaded);
    void add(AssetId name, Sheet sheet);

    /// Sends a `SheetChanged` for each file that differs from the world's version of it.
    void send_changes(const ReloadedSheets* reloaded, Messages& messages);

    /// Whether this has not been asked before, so that a missing clip is logged once.
    [[nodiscard]] bool first_complaint(AssetId file, std::string_view clip);

private:
    struct Entry {
        Result<Shared<Sheet>> first;
        Hash first_source = 0;
        Live<SheetVersion> on_disk;
        std::pair<Hash, Hash> last_compared; ///< The world's version and the disk's.
    };

    [[nodiscard]] Entry read(AssetId file) const;

    Assets assets_;
    std::mutex mutex_;
    std::map<AssetId, Entry> entries_;
    std::map<AssetId, std::set<std::string, std::less<>>> complaints_;
};

/// A resource of the view, which is the one place that a parameter's set-up can reach.
struct SheetService {
    static constexpr bool view = true;
    static constexpr bool reflect = false;
    static constexpr const char* type_name = "weft::SheetService";

    std::unique_ptr<SheetLibrary> library;
};

void accept_reloads(World& world, const MessageReader<SheetChanged>& changes);

} // namespace weft::detail
