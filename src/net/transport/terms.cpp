#include "terms.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/dynamic.hpp>
#include <weft/sim/detail/system_names.hpp>
#include <weft/sim/simulation.hpp>

#include <algorithm>

namespace weft::net::detail {
namespace {

constexpr std::size_t most_compared_assets = 65'536;
constexpr std::size_t longest_asset_path = 512;
constexpr std::size_t longest_quotation = 1000;

void write_lines(const std::vector<std::string>& lines, ByteWriter& writer) {
    writer.write_varint(lines.size());
    for (const std::string& line : lines) writer.write_text(line);
}

void require_same(std::string_view what, std::string_view hosts, std::string_view guests) {
    if (hosts != guests)
        throw Error(concat(what, ": the host has '", printable(hosts), "' and the guest has '", guests, '\''));
}

/// Names the first place at which the two lists part.
void compare_lines(std::string_view what, ByteReader& reader, const std::vector<std::string>& own) {
    const std::uint64_t count = reader.read_varint();
    for (std::uint64_t place = 0; place < std::max<std::uint64_t>(count, own.size()); ++place) {
        if (place == count) throw Error(concat(what, ": the guest has '", own[place], "' and the host does not"));
        const std::string_view hosts = reader.read_text();
        if (place == own.size())
            throw Error(concat(what, ": the host has '", printable(hosts), "' and the guest does not"));
        require_same(what, hosts, own[place]);
    }
}

std::vector<std::string> compared_systems(Simulation& simulation) {
    std::vector<std::string> systems = weft::detail::tick_system_names(simulation);
    std::erase_if(systems, [](const std::string& system) { return system.ends_with(guest_system); });
    return weft::detail::comparable_names(std::move(systems));
}

/// Of names, fields and versions, all the way down. Nothing for a type that cannot be sent.
std::optional<Hash> layout_hash(const TypeInfo& type) {
    if (!type.reflected || !type.portable_name) return std::nullopt;
    Schema schema;
    try {
        schema.add(type);
    } catch (const Error&) {
        return std::nullopt;
    }
    ByteWriter writer;
    schema.write(writer);
    return hash_bytes(writer.bytes());
}

/// Its messages, and all that its world has met.
std::vector<const TypeInfo*> types_in_use(Simulation& simulation) {
    std::vector<const TypeInfo*> types = simulation.message_types();
    for (const TypeInfo* type : known_types())
        if (find_type(simulation.world(), type->name) == type) types.push_back(type);
    return types;
}

void write_layouts(Simulation& simulation, ByteWriter& writer) {
    std::map<std::string_view, Hash> layouts;
    for (const TypeInfo* type : types_in_use(simulation))
        if (const std::optional<Hash> hash = layout_hash(*type)) layouts[type->name] = *hash;
    writer.write_varint(layouts.size());
    for (const auto& [name, hash] : layouts) {
        writer.write_text(name);
        writer.write(hash);
    }
}

void compare_layouts(Simulation& simulation, ByteReader& reader) {
    // A guest's world has yet to meet many. One of the program's types of that name must then fit.
    std::multimap<std::string_view, const TypeInfo*> candidates;
    for (const TypeInfo* type : known_types()) candidates.emplace(type->name, type);
    for (const TypeInfo* type : types_in_use(simulation)) {
        candidates.erase(type->name);
        candidates.emplace(type->name, type);
    }
    for (std::uint64_t left = reader.read_varint(); left > 0; --left) {
        const std::string_view name = reader.read_text();
        const auto hash = reader.read<Hash>();
        const auto [first, last] = candidates.equal_range(name);
        if (first != last &&
            std::none_of(first, last, [&](const auto& own) { return layout_hash(*own.second) == hash; }))
            throw Error(concat("the schema differs: the type '", name, "' is not the same on the host and the guest"));
        candidates.erase(first, last);
    }
}

std::map<std::uint8_t, std::string> action_names(Simulation& simulation) {
    std::map<std::uint8_t, std::string> names;
    for (const ActionInfo& action : simulation.view().resource<Actions>().declared())
        names[action.action] = action.name;
    return names;
}

/// Otherwise a host could have a guest read any file.
bool stays_in_asset_folders(std::string_view path) {
    return !path.empty() && path.size() <= longest_asset_path && path.front() != '/' &&
           path.find_first_of(std::string_view("\\:\0", 3)) == std::string_view::npos &&
           concat('/', path, '/').find("/../") == std::string::npos;
}

} // namespace

void Terms::write(ByteWriter& writer) const {
    writer.write_text(game.name);
    writer.write_text(game.version);
    writer.write_text(model);
    writer.write_text(concat(simulation->options().tick_rate));
    write_lines(game.flags, writer);
    write_lines(compared_systems(*simulation), writer);
    write_layouts(*simulation, writer);
    const std::map<std::uint8_t, std::string> actions = action_names(*simulation);
    writer.write_varint(actions.size());
    for (const auto& [number, name] : actions) {
        writer.write(number);
        writer.write_text(name);
    }
}

void Terms::compare(ByteReader& reader) const {
    require_same("the game differs", reader.read_text(), game.name);
    require_same("the game's version differs", reader.read_text(), game.version);
    require_same("the game's way of playing online differs", reader.read_text(), model);
    require_same("the game's tick rate differs", reader.read_text(), concat(simulation->options().tick_rate));
    compare_lines("the game's flags differ", reader, game.flags);
    compare_lines("the game's systems differ", reader, compared_systems(*simulation));
    compare_layouts(*simulation, reader);
    const std::map<std::uint8_t, std::string> actions = action_names(*simulation);
    for (std::uint64_t left = reader.read_varint(); left > 0; --left) {
        const auto own = actions.find(reader.read<std::uint8_t>());
        const std::string_view name = reader.read_text();
        if (own != actions.end()) require_same("the game's actions differ", name, own->second);
    }
}

std::vector<AssetRecord> Terms::assets() const {
    std::vector<AssetRecord> records = simulation->assets().records();
    std::erase_if(records, [](const AssetRecord& record) { return !stays_in_asset_folders(record.path); });
    return records;
}

void Terms::write_assets(std::span<const AssetRecord> assets, ByteWriter& writer) {
    writer.write_varint(assets.size());
    for (const AssetRecord& asset : assets) {
        writer.write_text(asset.path);
        writer.write(asset.hash);
    }
}

void Terms::compare_assets(ByteReader& reader, std::size_t& count) const {
    for (std::uint64_t left = reader.read_varint(); left > 0; --left) {
        const std::string_view path = reader.read_text();
        const auto hash = reader.read<Hash>();
        if (++count > most_compared_assets) throw Error(concat("the host has over ", most_compared_assets, " assets"));
        if (!stays_in_asset_folders(path)) reader.fail("an asset's path leaves the asset folders");
        const Result<Asset> own = simulation->assets().read(path);
        if (!own || own->hash != hash)
            throw Error(concat("the assets differ: the guest's ", printable(path), " is missing or not the host's"));
    }
}

std::string printable(std::string_view text) {
    std::string safe(text.substr(0, longest_quotation));
    std::ranges::replace_if(
        safe, [](char letter) { return static_cast<unsigned char>(letter) < ' ' || letter == '\x7f'; }, ' ');
    return safe;
}

} // namespace weft::net::detail
