#pragma once

#include <weft/ui/ui.hpp>

namespace weft::detail {

/// What a match has to tell whoever is waiting for it.
struct NoticeText {
    std::string heading; ///< Empty if all is well.
    std::string detail;
    bool alone = false; ///< There is no game behind it.
};

/// Shows that over the whole window. It has a GUI of its own, so that it looks the same whatever the game draws.
class MatchNotice {
public:
    void draw(const NoticeText& text, Canvas& game, float dt);

private:
    std::optional<Ui> ui_;
};

} // namespace weft::detail
