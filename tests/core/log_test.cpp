#include <weft/core/job_pool.hpp>
#include <weft/core/log.hpp>

#include <gmock/gmock.h>

#include <string>
#include <vector>

using weft::log::Level;

namespace {

class Log : public testing::Test, public weft::log::Sink {
public:
    ~Log() override {
        weft::log::set_level(old_level_);
        weft::log::set_sink(old_sink_);
    }

    void write(Level level, std::string_view message) override {
        lines.push_back(weft::concat(level, "|", message));
        if (message == "echo") weft::log::error("from the sink");
    }

    std::vector<std::string> lines;

private:
    Level old_level_ = weft::log::set_level(Level::Info);
    Sink* old_sink_ = weft::log::set_sink(this);
};

} // namespace

TEST_F(Log, DropsWhatIsBelowTheLevel) {
    weft::log::debug("hidden");
    weft::log::info("wave ", 3);
    weft::log::set_level(Level::Debug);
    weft::log::debug("shown");
    weft::log::set_level(Level::Off);
    weft::log::error("hidden");
    EXPECT_THAT(lines, testing::ElementsAre("info|wave 3", "debug|shown"));
}

TEST_F(Log, WithoutASinkPrintsToStandardError) {
    EXPECT_EQ(weft::log::set_sink(nullptr), this);
    testing::internal::CaptureStderr();
    weft::log::warning("low fuel");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "warning: low fuel\n");
}

TEST_F(Log, ASinkThatLogsIsNotCalledAgain) {
    testing::internal::CaptureStderr();
    weft::log::info("echo");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "error: from the sink\n");
    EXPECT_EQ(lines.size(), 1U);
}

TEST_F(Log, ASinkNeedsNoLockOfItsOwn) {
    weft::JobPool(4).parallel_for(2000, [](std::size_t index) { weft::log::info(index); });
    EXPECT_EQ(lines.size(), 2000U);
}
