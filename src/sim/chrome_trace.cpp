// A profile in the Trace Event Format: "X" events for spans, "C" for counters and "M" for names. Times are
// microseconds, and the spans of one thread must nest.

#include <weft/sim/detail/profile.hpp>

#include <weft/core/text.hpp>
#include <weft/core/value.hpp>
#include <weft/save/schema.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

std::string trace_string(std::string_view text) {
    std::string json;
    append_json_text(json, text);
    // What is not UTF-8 comes as an object, and a viewer takes only strings.
    return json.starts_with('"') ? json : R"("?")";
}

/// Exactly, since rounding could make a span stick out of the one around it.
std::string microseconds_text(std::chrono::nanoseconds time) {
    constexpr std::int64_t thousand = 1000;
    return concat(time.count() / thousand, '.', concat(thousand + time.count() % thousand).substr(1));
}

class TraceWriter {
public:
    TraceWriter(std::string_view program, ProfiledFrame::Moment origin) : origin_(origin) {
        text_ = concat(R"({"displayTimeUnit": "ms", "traceEvents": [)", '\n',
                       R"({"name": "process_name", "ph": "M", "pid": 1, "tid": 1, "args": {"name": )",
                       trace_string(program), "}}");
    }

    void add(const ProfiledFrame& frame) {
        const ProfiledFrame::Moment start = frame.parts.front().start;
        add_span("frame", "frame", frame.thread, start, frame.parts.back().end,
                 concat(R"(, "args": {"number": )", frame.number, '}'));
        for (const ProfiledFrame::Part& part : frame.parts)
            add_span(to_string(value_of(part.kind)), "part", frame.thread, part.start, part.end);
        for (const SystemSpan& span : frame.systems)
            add_span(concat(span.name, span.only_commands ? " (commands)" : ""), to_string(value_of(span.phase)),
                     span.thread, span.start, span.end);
        add_counter("canvas calls", start, frame.picture.canvas_calls);
        add_counter("draw calls", start, frame.picture.draw_calls);
        add_counter("quads", start, frame.picture.quads);
    }

    [[nodiscard]] std::string finish() && { return std::move(text_) + "\n]}\n"; }

private:
    void add_event(std::string_view name, char type, std::size_t thread, std::string_view rest) {
        text_ += concat(",\n{\"name\": ", trace_string(name), R"(, "ph": ")", type, R"(", "pid": 1, "tid": )", thread,
                        rest, '}');
    }

    void add_span(std::string_view name, std::string_view category, std::thread::id thread, ProfiledFrame::Moment start,
                  ProfiledFrame::Moment end, std::string_view rest = {}) {
        add_event(name, 'X', number_of(thread),
                  concat(R"(, "cat": )", trace_string(category), R"(, "ts": )", microseconds_text(start - origin_),
                         R"(, "dur": )", microseconds_text(end - start), rest));
    }

    void add_counter(std::string_view name, ProfiledFrame::Moment time, std::optional<std::size_t> count) {
        if (!count) return;
        add_event(name, 'C', 1,
                  concat(R"(, "ts": )", microseconds_text(time - origin_), R"(, "args": {"count": )", *count, '}'));
    }

    /// From 1, which is the frames' own. A thread is named when it is first met.
    std::size_t number_of(std::thread::id thread) {
        const auto index = static_cast<std::size_t>(std::ranges::find(threads_, thread) - threads_.begin());
        if (index < threads_.size()) return index + 1;
        threads_.push_back(thread);
        add_event("thread_name", 'M', index + 1,
                  concat(R"(, "args": {"name": ")", index == 0 ? "main" : concat("worker ", index), "\"}"));
        return index + 1;
    }

    ProfiledFrame::Moment origin_;
    std::vector<std::thread::id> threads_;
    std::string text_;
};

} // namespace

std::string Profile::chrome_trace(std::string_view program) const {
    TraceWriter writer(program, frames_.empty() ? ProfiledFrame::Moment() : frames_.front().parts.front().start);
    for (const ProfiledFrame& frame : frames_) writer.add(frame);
    return std::move(writer).finish();
}

} // namespace weft::detail
