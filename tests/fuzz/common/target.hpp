#pragma once

// What each fuzz target gives, and what it is given.

#include <weft/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <iostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

enum class Verdict : std::uint8_t {
    Taken,
    Refused,
    Skipped, ///< It is within the limits but vast, or it may name a file that is not the target's. It is not kept.
};

/// Each target defines it. It aborts if the reader breaks a promise.
Verdict try_input(std::string_view input);

struct Seed {
    std::string name;
    std::string bytes;
};

/// A target whose format is not text defines this too, for `fuzz_NAME --seed FOLDER`.
[[gnu::weak]] std::vector<Seed> make_seeds();

inline void require(bool kept, std::string_view promise, std::string_view evidence = {}) {
    if (kept) return;
    std::cerr << "broken: " << promise << '\n' << evidence << '\n';
    std::abort();
}

inline void show_refusal(std::string_view message) {
    static const bool shown = std::getenv("WEFT_FUZZ_SHOW_REFUSALS") != nullptr; // NOLINT(concurrency-mt-unsafe)
    if (shown) std::cerr << message << '\n';
}

/// Aborts unless the error begins with the name of one of the files.
inline Verdict refused(const weft::Error& error, std::initializer_list<std::string_view> files) {
    const std::string_view message = error.what();
    show_refusal(message);
    bool named = false;
    for (const std::string_view file : files) named |= message.starts_with(file) && message.size() > file.size() + 2;
    require(named, "a refusal names the file and a cause", message);
    return Verdict::Refused;
}

inline std::span<const std::byte> bytes_of(std::string_view text) {
    return std::as_bytes(std::span(text));
}

inline std::string text_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// An input can hold several files, with a line of `%%` between two. This takes the first from it.
inline std::string_view take_file(std::string_view& input) {
    constexpr std::string_view divider = "\n%%\n";
    const std::string_view file = input.substr(0, input.find(divider));
    input = file.size() == input.size() ? std::string_view() : input.substr(file.size() + divider.size());
    return file;
}

} // namespace fuzz
