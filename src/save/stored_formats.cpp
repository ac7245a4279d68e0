#include "stored_formats.hpp"

#include "json_save.hpp"
#include <weft/save/detail/guarded.hpp>

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>

namespace weft::detail {

std::string too_new(const FileFormat& known, std::uint64_t version) {
    return concat("is newer than this program: it is a ", known.kind, " of format ", version,
                  ", and the newest known is ", known.version);
}

void require_format(JsonNode root, const FileFormat& format) {
    if (const std::optional<JsonNode> kind = root.find("weft"); kind && kind->text() != format.kind)
        fail_at(kind->line(), concat("is not a ", format.kind, ", but a ", excerpt(*kind)));
    if (const std::optional<JsonNode> version = root.find("format");
        version && require_count(*version) > format.version)
        fail_at(version->line(), too_new(format, require_count(*version)));
}

Result<FileLabel> label_of(std::span<const std::byte> file) {
    if (looks_packed(file)) return packed_label(file);
    return guarded({}, [&] {
        const JsonTree tree = parse_json(file);
        FileLabel label;
        if (const std::optional<JsonNode> kind = tree.root().find("weft")) label.kind = kind->text();
        if (const std::optional<JsonNode> version = tree.root().find("format"); version && !label.kind.empty())
            label.version = require_count(*version);
        return label;
    });
}

Result<> check_replaceable(const std::filesystem::path& path, const FileLabel& label) {
    for (const FileFormat& known :
         {save_format, replay_format, prefab_format, sheet_format, tree_format, block_list_format}) {
        if (label.kind != known.kind || label.version <= known.version) continue;
        return Error(concat(path.string(), ": ", too_new(known, label.version),
                            "; it is left as it is, so write to another name"));
    }
    return {};
}

Result<> check_replaceable(const std::filesystem::path& path) {
    if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown)) return {};
    const Result<std::vector<std::byte>> file = read_file(path);
    if (!file) return {};
    const Result<FileLabel> label = label_of(*file);
    return label ? check_replaceable(path, *label) : Result<>();
}

} // namespace weft::detail
