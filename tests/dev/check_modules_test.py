import re
import sys
import unittest

from scratch import ROOT, ScratchProject


class CheckModules(ScratchProject):
    def check(self, name, text):
        path = self.write(name, f"#pragma once\n{text}\n")
        result = self.run_command(sys.executable, "tools/dev/check_modules.py")
        path.unlink()
        return result

    def accepts(self, name, text):
        code, output = self.check(name, text)
        self.assertEqual(code, 0, output)

    def refuses(self, name, text, reason):
        code, output = self.check(name, text)
        self.assertEqual(code, 1, text)
        self.assertRegex(output, rf"{name}:\d+: .*{reason}")

    def test_a_module_includes_only_lower_floors(self):
        self.accepts("src/ecs/a.cpp", "#include <weft/core.hpp>\n#include <weft/ecs/world.hpp>\n#include <vector>")
        self.accepts("include/weft/weft.hpp", "#include <weft/app.hpp>")
        self.refuses("src/core/a.cpp", "#include <weft/ecs/world.hpp>", "ecs is on floor 2")
        self.refuses("include/weft/ai.hpp", '#  include "weft/physics.hpp"', "only lower floors")
        self.refuses("src/ui/a.cpp", "#include <weft/weft.hpp>", "belongs to no module")
        self.refuses("src/ecs/a.cpp", '#include "../core/signal.hpp"', "outside src/ecs")
        self.refuses("src/extra/a.cpp", "", "not a module")

    def test_a_library_stays_in_the_sources_of_its_owners(self):
        self.accepts("src/platform/a.cpp", "#include <SDL.h>\n#include <unistd.h>")
        self.refuses("src/app/a.cpp", "#include <SDL2/SDL.h>", "SDL2 belongs to platform")
        self.refuses("src/ecs/a.cpp", '#include "nlohmann/json.hpp"', "belongs to save")
        self.refuses("include/weft/platform/a.hpp", "#include <SDL.h>", "public header")
        self.refuses("src/ecs/a.cpp", "#include <boost/any.hpp>", "no module owns")

    def test_simulation_code_keeps_off_the_c_library_maths(self):
        for call in ("std::sin(x)", "cosf(x)", "pow(x, 2)", "::exp(x)", "__builtin_atan2f(y, x)", "std::hypot(x, y)"):
            self.refuses("src/physics/a.cpp", f"float y = {call};", "weft::math")
        self.refuses("src/sim/a.cpp", "std::uniform_int_distribution<int> die;", "weft::Random")
        self.accepts("src/draw/a.cpp", "float y = std::sin(x);")
        self.accepts("src/sim/a.cpp", 'math::sin(x); log::info("std::cos(x)"); turn.sin; std::sqrt(x); // std::tan(x)')

    def test_the_manual_gives_the_same_table(self):
        sys.path.insert(0, str(ROOT / "tools/dev"))
        from check_modules import MODULES

        rows = re.findall(r"^\| (\d+) \| `(\w+)` \|(.*)\|$", (ROOT / "docs/building.md").read_text(), re.MULTILINE)
        self.assertEqual({name: (int(floor), re.findall(r"[\w-]+", owns)) for floor, name, owns in rows}, MODULES)


if __name__ == "__main__":
    unittest.main()
