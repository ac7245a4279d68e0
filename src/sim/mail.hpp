#pragma once

#include <weft/core/result.hpp>
#include <weft/sim/detail/services.hpp>
#include <weft/sim/edit.hpp>
#include <weft/sim/tick_input.hpp>

#include <map>

namespace weft::detail {

/// The type's name and what is wrong with it, or nothing.
[[nodiscard]] std::string why_not_a_message(const TypeInfo& type);

/// An inbox for each type that some system reads. Messages are a tick's input, so they stay out of the world's value.
class Mail {
public:
    [[nodiscard]] const Inbox& open(const TypeInfo& type);
    [[nodiscard]] std::vector<const TypeInfo*> types() const;

    /// Replaces what the inboxes hold. After a failure they are empty.
    Result<> deliver(std::span<const Message> messages);

    /// The edits among what was delivered. One that is damaged or refused has been dropped with a warning.
    [[nodiscard]] std::span<const Edit> edits() const { return edits_; }
    void accept_edits(bool accepted) { accepts_edits_ = accepted; }
    [[nodiscard]] bool accepts_edits() const { return accepts_edits_; }
    /// Whether it is an edit that is not accepted, which it then warns of.
    [[nodiscard]] bool turn_away(const Message& message) const;

private:
    struct Box {
        const TypeInfo* type = nullptr;
        Inbox inbox;
    };

    Result<> put(const Message& message);
    void put_edit(const Message& message);
    void clear();

    std::map<std::string_view, Box> boxes_;
    std::vector<Edit> edits_;
    bool accepts_edits_ = true;
};

} // namespace weft::detail
