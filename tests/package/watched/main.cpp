#include <weft/app/app.hpp>
#include <weft/assets/assets.hpp>
#include <weft/core/log.hpp>

int next_count(int count);

struct Counter {
    int count = 0;
};

void count(Counter& counter) {
    counter.count = next_count(counter.count);
}

struct Announcer {
    int last = 0;

    void update(const Counter& counter) {
        if (counter.count != last) weft::log::info("count ", counter.count);
        last = counter.count;
    }
};

int main(int argc, char** argv) {
    weft::App app({}, argc, argv);
    weft::log::info("the greeting has ", app.assets().read(GREETING).value().bytes.size(), " bytes");
    app.world().insert_resource(Counter{});
    app.add_system<count>(weft::Phase::Update);
    app.add_system(weft::Phase::Frame, Announcer{});
    return app.run();
}
