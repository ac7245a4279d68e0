// What code reload asks of the developer's tools.

#include "host.hpp"
#include "tooling.hpp"

#if WEFT_DEVTOOLS

#include <weft/devtools/devtools.hpp>

namespace weft::detail {

void Tooling::take_over(Tooling& old) {
    devtools()->take_over(*old.devtools());
}

void Tooling::show(const ReloadNotice& notice) {
    devtools()->show_banner("reload", {notice.text, notice.level, notice.lasting ? 0.0F : 2.0F});
}

} // namespace weft::detail

#else

namespace weft::detail {

void Tooling::take_over(Tooling& /*old*/) {}
void Tooling::show(const ReloadNotice& /*notice*/) {}

} // namespace weft::detail

#endif
