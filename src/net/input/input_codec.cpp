// A run of ticks is a string of bits, padded to a byte, and then the messages of the ticks that have some. A tick is:
//
//   1 bit     whether anything is new. If so, it goes on:
//   1 bit     whether the same actions changed as in the run's last changed tick, and only in their axes. If not:
//     1 bit     whether it has messages
//     for each action that changed: a 1, its distance from the last such action, `held`, `again`; and then a 0
//   for each action that changed, and each axis: how far it is from where its last two values pointed

#include "input_rules.hpp"

#include <weft/core/text.hpp>

#include <array>

namespace weft::net::detail {
namespace {

class InputBitWriter {
public:
    explicit InputBitWriter(ByteWriter& writer) : writer_(&writer) {}

    void bit(bool set) {
        byte_ |= static_cast<unsigned>(set) << used_;
        if (++used_ == 8) finish();
    }

    /// Exponential Golomb: `order` + 1 bits below 2 to that power, and two more for each doubling.
    void number(std::uint32_t value, unsigned order) {
        const std::uint64_t shifted = std::uint64_t{value} + (std::uint64_t{1} << order);
        const auto width = static_cast<unsigned>(std::bit_width(shifted)) - 1;
        for (unsigned longer = order; longer < width; ++longer) bit(false);
        for (unsigned place = width + 1; place-- > 0;) bit((shifted >> place & 1U) != 0);
    }

    void finish() {
        if (used_ > 0) writer_->write(static_cast<std::uint8_t>(byte_));
        byte_ = 0;
        used_ = 0;
    }

private:
    ByteWriter* writer_;
    unsigned byte_ = 0;
    unsigned used_ = 0;
};

class InputBitReader {
public:
    explicit InputBitReader(ByteReader& reader) : reader_(&reader) {}

    bool bit() {
        if (left_ == 0) {
            byte_ = reader_->read<std::uint8_t>();
            left_ = 8;
        }
        return (byte_ >> (8 - left_--) & 1U) != 0;
    }

    std::uint32_t number(unsigned order) {
        unsigned width = order;
        while (!bit())
            if (++width > 32) reader_->fail("a number in the input is too long");
        std::uint64_t shifted = 1;
        for (; width > 0; --width) shifted = shifted << 1U | static_cast<unsigned>(bit());
        return static_cast<std::uint32_t>(shifted - (std::uint64_t{1} << order));
    }

private:
    ByteReader* reader_;
    unsigned byte_ = 0;
    unsigned left_ = 0;
};

/// One axis along a run. Its sums wrap, so that any value can follow any other.
struct AxisTrend {
    std::uint32_t value = 0;
    std::uint32_t speed = 0;
    unsigned order = 4; ///< Follows the size of its surprises.

    /// The surprise, with its sign in the lowest bit.
    [[nodiscard]] std::uint32_t code_for(int next) const {
        const std::uint32_t surprise = static_cast<std::uint32_t>(next) - value - speed;
        return (surprise >> 31U) != 0 ? ~(surprise << 1U) : surprise << 1U;
    }

    void follow(std::uint32_t code) {
        speed += (code & 1U) != 0 ? ~(code >> 1U) : code >> 1U;
        value += speed;
        order = (order + static_cast<unsigned>(std::bit_width(code >> 1U))) / 2;
    }
};

/// What the writer and the reader both know, as a run goes by. Sets of actions are bits.
struct RunState {
    explicit RunState(const TickInput& before) {
        for (const ActionValue& value : before.actions) {
            note_buttons(value.action, value.held, value.again);
            axes[value.action][0].value = static_cast<std::uint32_t>(value.steps.x);
            axes[value.action][1].value = static_cast<std::uint32_t>(value.steps.y);
            active |= bit_of(value.action);
        }
    }

    static std::uint64_t bit_of(unsigned action) { return std::uint64_t{1} << action; }

    template <class Visit>
    static void each(std::uint64_t actions, const Visit& visit) {
        for (; actions != 0; actions &= actions - 1) visit(static_cast<std::uint8_t>(std::countr_zero(actions)));
    }

    [[nodiscard]] ActionValue value_of(std::uint8_t action) const {
        const IVec2 steps{static_cast<int>(axes[action][0].value), static_cast<int>(axes[action][1].value)};
        return {0, action, (held & bit_of(action)) != 0, (again & bit_of(action)) != 0, steps};
    }

    void note_buttons(unsigned action, bool is_held, bool is_again) {
        held = (held & ~bit_of(action)) | (is_held ? bit_of(action) : 0);
        again = (again & ~bit_of(action)) | (is_held && is_again ? bit_of(action) : 0);
    }

    /// What does not change in a tick has stopped.
    void begin_tick(std::uint64_t changing) {
        each(changed & ~changing, [&](std::uint8_t action) { axes[action][0].speed = axes[action][1].speed = 0; });
        if (changing != 0) changed = changing;
        active |= changing;
    }

    std::array<std::array<AxisTrend, 2>, max_actions> axes;
    std::uint64_t held = 0;
    std::uint64_t again = 0;
    std::uint64_t active = 0; ///< Those that may not be at rest.
    std::uint64_t changed = 0;
};

void write_tick(InputBitWriter& bits, RunState& state, const TickInput& input) {
    std::uint64_t listed = 0;
    for (const ActionValue& value : input.actions) listed |= RunState::bit_of(value.action);
    const auto wanted = [&](std::uint8_t action) {
        if ((listed & RunState::bit_of(action)) == 0) return ActionValue{.action = action};
        return input.actions[static_cast<std::size_t>(std::popcount(listed & (RunState::bit_of(action) - 1)))];
    };
    std::uint64_t changing = 0;
    bool as_before = input.messages.empty();
    RunState::each(listed | state.active, [&](std::uint8_t action) {
        const ActionValue old = state.value_of(action);
        const ActionValue next = wanted(action);
        const bool same_buttons = old.held == next.held && old.again == next.again;
        if (!same_buttons || old.steps != next.steps) changing |= RunState::bit_of(action);
        as_before = as_before && same_buttons;
    });

    const bool anything_new = changing != 0 || !input.messages.empty();
    as_before = as_before && changing == state.changed;
    bits.bit(anything_new);
    if (anything_new) bits.bit(as_before);
    if (anything_new && !as_before) {
        bits.bit(!input.messages.empty());
        unsigned lowest = 0;
        RunState::each(changing, [&](std::uint8_t action) {
            const ActionValue next = wanted(action);
            bits.bit(true);
            bits.number(action - lowest, 1);
            bits.bit(next.held);
            bits.bit(next.again);
            state.note_buttons(action, next.held, next.again);
            lowest = action + 1U;
        });
        bits.bit(false);
    }
    state.begin_tick(changing);
    RunState::each(changing, [&](std::uint8_t action) {
        const IVec2 steps = wanted(action).steps;
        for (const std::size_t index : {0U, 1U}) {
            AxisTrend& axis = state.axes[action][index];
            const std::uint32_t code = axis.code_for(index == 0 ? steps.x : steps.y);
            bits.number(code, axis.order);
            axis.follow(code);
        }
    });
}

/// Gives the input one blank message, if it has any.
void read_tick(InputBitReader& bits, const ByteReader& reader, RunState& state, TickInput& input) {
    input.actions.clear();
    input.messages.clear();
    std::uint64_t changing = 0;
    const bool anything_new = bits.bit();
    if (anything_new && bits.bit()) {
        changing = state.changed;
    } else if (anything_new) {
        if (bits.bit()) input.messages.emplace_back();
        for (std::uint64_t action = 0; bits.bit(); ++action) {
            action += bits.number(1);
            if (action >= max_actions) reader.fail(concat("there is no action ", action));
            const bool held = bits.bit();
            const bool again = bits.bit();
            state.note_buttons(static_cast<unsigned>(action), held, again);
            changing |= std::uint64_t{1} << action;
        }
    }
    state.begin_tick(changing);
    RunState::each(changing, [&](std::uint8_t action) {
        for (AxisTrend& axis : state.axes[action]) axis.follow(bits.number(axis.order));
    });
    RunState::each(state.active, [&](std::uint8_t action) {
        const ActionValue value = state.value_of(action);
        if (value.held || value.steps != IVec2{}) input.actions.push_back(value);
    });
}

} // namespace

void InputRules::write(ByteWriter& writer, const TickInput& before, std::span<const TickInput> ticks) const {
    RunState state(before);
    InputBitWriter bits(writer);
    for (const TickInput& input : ticks) write_tick(bits, state, input);
    bits.finish();

    for (const TickInput& input : ticks) {
        if (!input.messages.empty()) writer.write_varint(input.messages.size());
        for (const Message& message : input.messages) {
            writer.write_varint(place_of(message.type).value());
            writer.write_varint(message.bytes.size());
            writer.write_bytes(message.bytes);
        }
    }
}

void InputRules::read(ByteReader& reader, const TickInput& before, std::size_t count,
                      std::vector<TickInput>& ticks) const {
    // First, since `before` may be one of `ticks`.
    RunState state(before);
    ticks.resize(count);
    InputBitReader bits(reader);
    for (TickInput& input : ticks) read_tick(bits, reader, state, input);

    for (TickInput& input : ticks) {
        if (input.messages.empty()) continue;
        const std::uint64_t messages = reader.read_varint();
        if (messages > max_tick_messages)
            reader.fail(concat("a tick has ", messages, " messages, and the limit is ", max_tick_messages));
        input.messages.resize(messages);
        for (Message& message : input.messages) {
            const std::uint64_t place = reader.read_varint();
            if (place >= types_.size()) reader.fail(concat("there is no message type ", place));
            const std::span<const std::byte> bytes = reader.read_bytes(reader.read_varint());
            message.type = types_[place]->name;
            message.bytes.assign(bytes.begin(), bytes.end());
        }
    }
}

std::size_t coded_size_bound(const TickInput& before, const TickInput& input) {
    std::size_t size = 2 + 19 * (before.actions.size() + input.actions.size());
    for (const Message& message : input.messages) size += 6 + message.bytes.size();
    return size;
}

} // namespace weft::net::detail
