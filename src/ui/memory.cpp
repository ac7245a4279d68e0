#include "memory.hpp"

namespace weft::detail {

void* GuiMemory::get(WidgetId id, const StateType& type, Span span) {
    const Hash key = key_of(id, type);
    auto found = entries_.find(key);
    if (found == entries_.end()) found = entries_.emplace(key, Entry{{type.make(), type.destroy}, &type, span}).first;
    found->second.frame = frame_;
    return found->second.state.get();
}

void GuiMemory::end_frame() {
    // Ids made from changing text would pile up for ever, so in a crowd the long unseen are forgotten too.
    constexpr std::size_t crowd = 4096;
    constexpr std::uint64_t long_unseen = 3600;
    const bool crowded = entries_.size() > crowd;
    std::erase_if(entries_, [&](const auto& pair) {
        const std::uint64_t unseen = frame_ - pair.second.frame;
        return pair.second.span == Span::Lasting ? crowded && unseen > long_unseen : unseen > 0;
    });
    ++frame_;
}

Hash GuiMemory::key_of(WidgetId id, const StateType& type) {
    return hash_combine(static_cast<Hash>(id), reinterpret_cast<std::uintptr_t>(&type));
}

} // namespace weft::detail
