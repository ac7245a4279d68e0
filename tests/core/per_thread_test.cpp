#include <weft/core/detail/per_thread.hpp>

#include <gmock/gmock.h>

#include <thread>
#include <vector>

using weft::detail::per_thread;

namespace {

std::vector<int> last_notes;

struct Notebook {
    Notebook() = default;
    Notebook(const Notebook&) = delete;
    Notebook& operator=(const Notebook&) = delete;
    ~Notebook() { last_notes.swap(notes); }

    std::vector<int> notes;
};

} // namespace

TEST(PerThread, EachThreadHasItsOwnWhichIsDestroyedWholeAsItEnds) {
    for (int thread = 0; thread < 20; ++thread) {
        std::thread([thread] {
            per_thread<Notebook>().notes.push_back(thread);
            per_thread<Notebook>().notes.push_back(-1);
        }).join();
        ASSERT_THAT(last_notes, testing::ElementsAre(thread, -1));
    }
}
