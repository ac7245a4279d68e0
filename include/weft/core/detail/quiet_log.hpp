#pragma once

namespace weft::detail {

/// While it lives, the log drops what this thread writes, and what the `parallel_for` jobs that it starts write.
class QuietLog {
public:
    explicit QuietLog(bool quiet = true);
    QuietLog(const QuietLog&) = delete;
    QuietLog& operator=(const QuietLog&) = delete;
    ~QuietLog();

    [[nodiscard]] static bool active();

private:
    bool outer_;
};

} // namespace weft::detail
