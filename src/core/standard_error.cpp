// Not joined: the macros of windows.h would reach the other sources.

#include "standard_error.hpp"

#include <cstdio>

#if defined(_WIN32)
#include <string>

#include <io.h>
#include <windows.h>
#endif

namespace weft::detail {

#if defined(_WIN32)
namespace {

/// A console reads bytes by a code page that is seldom UTF-8. False if standard error is a file or a pipe.
bool write_to_console(std::string_view text) {
    auto* const console = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stderr)));
    if (DWORD mode = 0; GetConsoleMode(console, &mode) == 0) return false;
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    const int length = MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size);
    std::fflush(stderr);
    return WriteConsoleW(console, wide.data(), static_cast<DWORD>(length), nullptr, nullptr) != 0;
}

} // namespace
#endif

void write_to_standard_error(std::string_view text) {
#if defined(_WIN32)
    if (write_to_console(text)) return;
#endif
    std::fwrite(text.data(), 1, text.size(), stderr);
}

} // namespace weft::detail
