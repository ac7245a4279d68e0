#include <weft/sim/replay.hpp>

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>
#include <weft/save/detail/stored_formats.hpp>

#include <map>
#include <set>

namespace weft {
namespace {

using detail::replay_format;

constexpr unsigned held_bit = 1;
constexpr unsigned again_bit = 2;

void write_signed(ByteWriter& writer, int number) {
    const auto bits = static_cast<std::uint32_t>(number);
    writer.write_varint(number < 0 ? ~(bits << 1U) : bits << 1U);
}

void write_blob(ByteWriter& writer, std::span<const std::byte> bytes) {
    writer.write_varint(bytes.size());
    writer.write_bytes(bytes);
}

template <class Item, class WriteItem>
void write_list(ByteWriter& writer, const std::vector<Item>& items, const WriteItem& write_item) {
    writer.write_varint(items.size());
    for (const Item& item : items) write_item(item);
}

void write_heading(ByteWriter& writer, const Replay& replay) {
    const auto write_text = [&](const std::string& text) { writer.write_text(text); };
    writer.write_text(replay.game.name);
    writer.write_text(replay.game.version);
    write_list(writer, replay.game.flags, write_text);
    writer.write_varint(static_cast<std::uint64_t>(replay.tick_rate));
    writer.write(replay.seed);
    write_list(writer, replay.systems, write_text);
    write_list(writer, replay.assets, [&](const AssetRecord& asset) {
        writer.write_text(asset.path);
        writer.write(asset.hash);
    });
    write_list(writer, replay.actions, [&](const ActionInfo& action) {
        writer.write(action.player);
        writer.write(action.action);
        writer.write(static_cast<std::uint8_t>(action.kind));
        writer.write_text(action.name);
    });
    replay.schema.write(writer);
    write_list(writer, replay.message_types, [&](const Replay::MessageType& type) {
        writer.write_text(type.name);
        writer.write_varint(type.place);
    });
    writer.write_varint(replay.first_tick);
    write_blob(writer, replay.save);
}

// Each tick is written in full: zstd finds the repeats.
void write_inputs(ByteWriter& writer, const Replay& replay) {
    std::map<std::string_view, std::size_t> types;
    for (std::size_t index = 0; index < replay.message_types.size(); ++index)
        types.emplace(replay.message_types[index].name, index);

    write_list(writer, replay.inputs, [&](const TickInput& input) {
        write_list(writer, input.actions, [&](const ActionValue& value) {
            writer.write(value.player);
            writer.write(value.action);
            writer.write(static_cast<std::uint8_t>((value.held ? held_bit : 0) | (value.again ? again_bit : 0)));
            write_signed(writer, value.steps.x);
            write_signed(writer, value.steps.y);
        });
        write_list(writer, input.messages, [&](const Message& message) {
            const auto type = types.find(message.type);
            if (type == types.end()) throw Error(concat("the replay does not describe its message ", message.type));
            writer.write(message.player);
            writer.write_varint(type->second);
            write_blob(writer, message.bytes);
        });
    });
}

bool checks_fit(const Replay& replay) {
    return !replay.checks.empty() && replay.checks.size() - replay.inputs.size() <= 1;
}

class BodyReader {
public:
    explicit BodyReader(std::span<const std::byte> body) : reader_(body) {}

    Replay read() && {
        read_heading();
        SchemaReader messages(replay_.schema);
        read_list(replay_.inputs, [&] {
            TickInput input;
            read_list(input.actions, [&] { return read_action(); });
            read_list(input.messages, [&] { return read_message(messages); });
            return input;
        });
        read_list(replay_.checks, [&] { return reader_.read<std::uint32_t>(); });
        if (!checks_fit(replay_))
            reader_.fail(concat(replay_.checks.size(), " checks do not fit ", replay_.inputs.size(), " ticks"));
        if (reader_.remaining() > 0) reader_.fail("there are bytes after the last check");
        return std::move(replay_);
    }

private:
    template <class Item, class ReadItem>
    void read_list(std::vector<Item>& items, const ReadItem& read_item) {
        const std::uint64_t count = reader_.read_varint();
        if (count > reader_.remaining()) reader_.fail(concat("a list of ", count, " is longer than what is left"));
        reader_.allow(count, sizeof(Item));
        items.reserve(count);
        for (std::uint64_t index = 0; index < count; ++index) items.push_back(read_item());
    }

    std::uint64_t within(std::uint64_t number, std::uint64_t low, std::uint64_t high, std::string_view what) const {
        if (number < low || number > high)
            reader_.fail(concat(what, " is ", number, ", but must be from ", low, " to ", high));
        return number;
    }

    std::uint8_t read_byte(std::uint64_t high, std::string_view what) {
        return static_cast<std::uint8_t>(within(reader_.read<std::uint8_t>(), 0, high, what));
    }

    int read_signed() {
        const auto bits = static_cast<std::uint32_t>(within(reader_.read_varint(), 0, UINT32_MAX, "an axis"));
        return static_cast<int>((bits & 1U) != 0 ? ~(bits >> 1U) : bits >> 1U);
    }

    std::string read_text() { return std::string(reader_.read_text()); }

    std::vector<std::byte> read_blob() {
        const std::span<const std::byte> bytes = reader_.read_bytes(reader_.read_varint());
        return {bytes.begin(), bytes.end()};
    }

    void read_heading() {
        replay_.game.name = read_text();
        replay_.game.version = read_text();
        read_list(replay_.game.flags, [&] { return read_text(); });
        replay_.tick_rate = static_cast<int>(within(reader_.read_varint(), 1, max_tick_rate, "the tick rate"));
        replay_.seed = reader_.read<std::uint64_t>();
        read_list(replay_.systems, [&] { return read_text(); });
        // The parts of a braced list are evaluated in order.
        read_list(replay_.assets, [&] { return AssetRecord{read_text(), reader_.read<Hash>()}; });
        read_list(replay_.actions, [&] {
            constexpr auto last_kind = static_cast<std::uint64_t>(ActionKind::Motion);
            return ActionInfo{read_byte(max_players - 1, "a player"), read_byte(max_actions - 1, "an action"),
                              static_cast<ActionKind>(read_byte(last_kind, "an action's kind")), read_text()};
        });
        replay_.schema = Schema::read(reader_);
        std::set<std::string> names;
        read_list(replay_.message_types, [&] {
            Replay::MessageType type{read_text(), replay_.schema.read_place(reader_)};
            if (!names.insert(type.name).second) reader_.fail(concat("the message ", type.name, " is described twice"));
            return type;
        });
        replay_.first_tick = within(reader_.read_varint(), 0, INT64_MAX, "the first tick");
        replay_.save = read_blob();
    }

    ActionValue read_action() {
        const std::uint8_t player = read_byte(max_players - 1, "a player");
        const std::uint8_t action = read_byte(max_actions - 1, "an action");
        const unsigned bits = read_byte(held_bit | again_bit, "an action's state");
        return {player, action, (bits & held_bit) != 0, (bits & again_bit) != 0, {read_signed(), read_signed()}};
    }

    Message read_message(SchemaReader& messages) {
        const std::uint8_t player = read_byte(max_players - 1, "a player");
        const std::uint64_t index = reader_.read_varint();
        if (index >= replay_.message_types.size()) reader_.fail(concat("there is no message type ", index));
        const Replay::MessageType& type = replay_.message_types[index];
        reader_.allow(type.name.size(), 1);
        Message message{player, type.name, read_blob()};
        try {
            ByteReader contents(message.bytes);
            messages.skip(type.place, contents);
            if (contents.remaining() > 0) contents.fail("there are bytes after its end");
        } catch (const Error& error) {
            reader_.fail(concat("the message ", type.name, " is damaged (", error.what(), ')'));
        }
        return message;
    }

    ByteReader reader_;
    Replay replay_;
};

} // namespace

Result<std::vector<std::byte>> replay_to_bytes(const Replay& replay) {
    if (!checks_fit(replay))
        return Error(concat("the replay has ", replay.checks.size(), " checks for ", replay.inputs.size(), " ticks"));
    ByteWriter writer;
    try {
        write_heading(writer, replay);
        write_inputs(writer, replay);
    } catch (const Error& error) {
        return error;
    }
    write_list(writer, replay.checks, [&](std::uint32_t check) { writer.write(check); });
    return pack_file(replay_format, writer.bytes());
}

Result<> save_replay(const Replay& replay, const std::filesystem::path& path) {
    const Result<std::vector<std::byte>> bytes = replay_to_bytes(replay);
    if (!bytes) return Error(concat(path.string(), ": ", bytes.error().what()));
    if (Result<> replaceable = detail::check_replaceable(path); !replaceable) return replaceable;
    return write_file(path, *bytes);
}

Result<Replay> replay_from_bytes(std::span<const std::byte> bytes, std::string_view name) {
    const Result<Unpacked> unpacked = unpack_file(replay_format, bytes, name);
    if (!unpacked) return unpacked.error();
    try {
        return BodyReader(unpacked->body).read();
    } catch (const Error& error) {
        return Error(concat(name, ": ", error.what()));
    }
}

Result<Replay> load_replay(const std::filesystem::path& path) {
    const Result<std::vector<std::byte>> bytes = read_file(path);
    if (!bytes) return bytes.error();
    return replay_from_bytes(*bytes, path.string());
}

} // namespace weft
