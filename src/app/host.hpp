#pragma once

// What an app and the program that reloads its code know of each other. See reload/watch.cpp for how a swap goes.

#include <weft/core/log.hpp>

#include <optional>

namespace weft::detail {

/// What a running app offers to the app of the next build.
struct Bequest;

/// A message for the screen, in place of the last.
struct ReloadNotice {
    std::string text;
    log::Level level = log::Level::Info;
    bool lasting = false;
};

class Host {
public:
    Host() = default;
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    virtual ~Host() = default;

    // For the app that is playing, between frames.

    /// Whether a new build is waiting. Answer with `offer` or `refuse`.
    [[nodiscard]] virtual bool poll() = 0;
    /// Runs the new build until its app accepts or its `main` ends. True if it accepted, and this app is to end.
    [[nodiscard]] virtual bool offer(Bequest& bequest) = 0;
    [[nodiscard]] virtual std::optional<ReloadNotice> take_notice() = 0;
    /// Whether Ctrl-C was pressed.
    [[nodiscard]] virtual bool interrupted() const = 0;

    // For the app of a new build.

    /// Null unless the caller is a new build that has yet to answer.
    [[nodiscard]] virtual Bequest* bequest() = 0;
    /// Returns once the old build has ended, and the bequest with it. `losses` has a line for each.
    virtual void accept(std::string losses) = 0;

    // For either.

    /// Gives up the new build.
    virtual void refuse(std::string why) = 0;
    /// Whether the caller's build was replaced or refused, so that no app of its may run.
    [[nodiscard]] virtual bool dismissed() const = 0;
};

/// Null in an ordinary program.
[[nodiscard]] Host*& current_host();

} // namespace weft::detail
