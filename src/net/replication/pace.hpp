#pragma once

#include <deque>
#include <optional>

namespace weft::net::detail::replica {

/// A client's two clocks. It predicts just far enough ahead of the server for its input to be in time, and shows the
/// rest just far enough behind for their news to be. All times are in ticks, and `now` is by the client's own clock.
class Pace {
public:
    /// `interval` is the ticks between the server's updates.
    Pace(int tick_rate, double interval) : tick_rate_(tick_rate), interval_(interval) {}

    /// The server's clock as some input arrived, less `now` as it was sent.
    void hear_transit(double transit);
    void hear_update(double now, double tick);
    [[nodiscard]] bool known() const { return lead_.high && age_.high; }

    void advance(double now);
    /// How many ticks should have run.
    [[nodiscard]] double predicted() const { return now_ + offset_.value_or(0); }

    /// Moves the shown tick on for the client's tick that makes so many, never beyond `newest`. Returns by how much.
    double step_shown(double ticks, double newest);
    void set_shown(double tick) { shown_ = tick; }
    [[nodiscard]] double shown() const { return shown_; }

private:
    /// What nearly all recent samples stay under.
    struct Envelope {
        std::deque<double> samples;
        std::optional<double> high;

        void add(double sample, double most_spread);
    };

    double tick_rate_;
    double interval_;
    Envelope lead_;
    Envelope age_;
    double now_ = 0;
    std::optional<double> offset_;
    double shown_ = 0;
};

} // namespace weft::net::detail::replica
