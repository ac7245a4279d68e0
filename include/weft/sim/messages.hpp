#pragma once

#include <weft/sim/detail/services.hpp>
#include <weft/sim/tick_input.hpp>

namespace weft {

/// The view's way to tell the simulation something: a menu choice, a join, an edit. A message is any plain struct. It
/// arrives in the next tick, which fails if no tick system has a `MessageReader` of its type.
class Messages {
public:
    static constexpr bool view = true;

    /// Throws as `Message::from` does.
    template <class T>
    void send(const T& message, int player = 0) {
        waiting_.push_back(Message::from(value_of(message), player));
    }

    /// Replaces `messages` by those sent since the last call.
    void take(std::vector<Message>& messages) {
        messages.clear();
        messages.swap(waiting_);
    }

private:
    std::vector<Message> waiting_;
};

template <class T>
struct Received {
    int player;
    const T& message;
};

/// This tick's messages of one type, by player and then as sent. Every reader sees them all, in this tick only.
///
///     for (const auto& [player, message] : reader)
template <class T>
class MessageReader {
public:
    class Iterator {
    public:
        explicit Iterator(const detail::Delivery* at) : at_(at) {}

        Received<T> operator*() const { return {at_->player, detail::object_at<T>(at_->message.get().data())}; }
        Iterator& operator++() {
            ++at_;
            return *this;
        }
        bool operator==(const Iterator&) const = default;

    private:
        const detail::Delivery* at_;
    };

    explicit MessageReader(const detail::Inbox& inbox) : inbox_(&inbox) {}

    [[nodiscard]] Iterator begin() const { return Iterator(inbox_->data()); }
    [[nodiscard]] Iterator end() const { return Iterator(inbox_->data() + inbox_->size()); }
    [[nodiscard]] std::size_t size() const { return inbox_->size(); }
    [[nodiscard]] bool empty() const { return inbox_->empty(); }

private:
    const detail::Inbox* inbox_;
};

template <class T>
class SystemParam<MessageReader<T>> {
public:
    explicit SystemParam(SystemSetup& setup) : reader_(detail::open_inbox(setup, type_of<T>())) {}

    MessageReader<T>& get() { return reader_; }

private:
    MessageReader<T> reader_;
};

} // namespace weft
