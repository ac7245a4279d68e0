// A player's settings.json. It is read, changed, written and read again.

#include "app/settings/stored_controls.hpp"
#include "app/settings/stored_struct.hpp"
#include "common/folder.hpp"

#include <weft/assets/files.hpp>

#include <map>
#include <optional>

namespace fuzz {
namespace {

enum class Action : std::uint8_t { Move, Jump, Aim };
enum class Detail : std::uint8_t { Low, High };

struct Comfort {
    struct Picture {
        float brightness = 1;
        Detail detail = Detail::High;

        friend bool operator==(const Picture&, const Picture&) = default;
    };

    bool screen_shake = true;
    std::string name;
    Picture picture;
    std::vector<int> favourites;
    std::map<std::string, std::optional<int>> records;

    static void describe(weft::Describe<Comfort>& type) { type.renamed("shake", "screen_shake"); }
};

weft::Bindings default_bindings() {
    weft::Bindings bindings;
    bindings.bind(Action::Jump, weft::Key::Space);
    bindings.bind(Action::Move, weft::Stick{});
    bindings.bind(Action::Aim, weft::Mouse::Position, 1);
    return bindings;
}

struct Run {
    explicit Run(const std::filesystem::path& path) : file(path) { controls.adopt_new_actions(); }

    weft::detail::SettingsFile file;
    weft::Bindings bindings = default_bindings();
    weft::detail::StoredControls controls{file, bindings};
    Comfort comfort;
    weft::detail::StoredStruct stored{file, weft::value_of(comfort)};
};

} // namespace

Verdict try_input(std::string_view input) {
    static const Folder folder;
    const std::filesystem::path path = folder.path() / "settings.json";
    const std::filesystem::path aside = folder.path() / "settings.damaged.json";
    remove(aside);
    folder.put(path, input);

    Run run(path);
    const std::string problem = run.file.problem();
    for (const auto& [action, player] : run.bindings.actions())
        run.controls.rebind(action, run.controls.find(action, player)->chosen, player);
    run.comfort.screen_shake = !run.comfort.screen_shake;
    run.comfort.picture.brightness = 0.25F;
    run.stored.notice_changes(weft::value_of(run.comfort));
    run.file.write_changes();
    if (!problem.empty()) {
        require(text_of(weft::read_file(exists(aside) ? aside : path).value()) == input, "a refused file is not lost");
        return refused(weft::Error(problem), {path.string()});
    }

    Run next(path);
    require(next.file.problem().empty(), "what is written is read", next.file.problem());
    const Comfort& kept = next.comfort;
    require(kept.screen_shake == run.comfort.screen_shake && kept.name == run.comfort.name &&
                kept.picture == run.comfort.picture && kept.favourites == run.comfort.favourites &&
                kept.records == run.comfort.records,
            "the game's settings last until the next run");
    for (const auto& [action, player] : run.bindings.actions())
        require(next.controls.find(action, player)->chosen == run.controls.find(action, player)->chosen,
                "the controls last until the next run", action.name());
    return Verdict::Taken;
}

} // namespace fuzz
