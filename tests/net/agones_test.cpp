#include "support/captured_warnings.hpp"
#include "support/errors.hpp"
#include "support/eventually.hpp"
#include "support/mock_sidecar.hpp"

#include <weft/net/agones.hpp>

namespace {

using namespace std::chrono_literals;
using support::eventually, support::mentions, support::MockSidecar;
using testing::ElementsAre;
using weft::net::Agones;

weft::net::AgonesOptions hasty(const MockSidecar& sidecar) {
    return {.port = sidecar.port(), .health_interval = 0.002F, .retry_interval = 0.002F};
}

TEST(Agones, SaysReadyUntilTheSidecarHasStartedAndTakesIt) {
    MockSidecar sidecar;
    {
        const Agones agones(hasty(sidecar));
        std::this_thread::sleep_for(20ms);
        sidecar.errors_to_come = 2;
        sidecar.start();
        ASSERT_TRUE(eventually([&] { return sidecar.count("/ready") == 3; }));
        sidecar.errors_to_come = 0;
        std::this_thread::sleep_for(20ms);
    }
    EXPECT_THAT(sidecar.requests(), ElementsAre("/ready", "/ready", "/ready", "/shutdown"));
}

TEST(Agones, IsHealthyOnlyWhileTheGameBeats) {
    MockSidecar sidecar;
    sidecar.start();
    {
        Agones agones(hasty(sidecar));
        for (int beats = 1; beats <= 2; ++beats) {
            agones.beat();
            ASSERT_TRUE(eventually([&] { return sidecar.count("/health") == beats; }));
            std::this_thread::sleep_for(20ms);
        }
        sidecar.errors_to_come = 1;
    }
    EXPECT_THAT(sidecar.requests(), ElementsAre("/ready", "/health", "/health", "/shutdown", "/shutdown"));
}

TEST(Agones, GivesUpOnASidecarThatIsNeverThere) {
    support::CapturedWarnings log;
    const MockSidecar sidecar;
    {
        const Agones agones({.port = sidecar.port(), .retry_interval = 0.002F, .shutdown_patience = 0.01F});
    }
    EXPECT_THAT(log.take(), ElementsAre(mentions("not told of the shutdown")));
}

TEST(Agones, TakesItsPortFromTheEnvironment) {
    unsetenv("AGONES_SDK_HTTP_PORT");
    EXPECT_EQ(Agones::from_environment().value(), nullptr);
    setenv("AGONES_SDK_HTTP_PORT", "93x", 1);
    EXPECT_THAT(Agones::from_environment().error().what(), mentions("AGONES_SDK_HTTP_PORT", "'93x'"));

    MockSidecar sidecar;
    sidecar.start();
    setenv("AGONES_SDK_HTTP_PORT", std::to_string(sidecar.port()).c_str(), 1);
    EXPECT_NE(Agones::from_environment().value(), nullptr);
    unsetenv("AGONES_SDK_HTTP_PORT");
    EXPECT_THAT(sidecar.requests(), ElementsAre("/ready", "/shutdown"));
}

} // namespace
