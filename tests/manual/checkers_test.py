import sys
import unittest

from scratch import ScratchProject


def cpp(code):
    return f"```cpp\n{code}\n```\n"


class Code(ScratchProject):
    def check(self, page):
        self.write("tests/manual/prelude.hpp", "int from_prelude();\n#define WEFT_MANUAL_GRANTED int world\n")
        self.write("examples/sum.cpp", "int sum() {\n    int a = 1;\n    int b = 2;\n    return a + b;\n}\n")
        self.write("README.md", cpp("struct OfAnotherPage {};"))
        self.write("docs/deep/page.md", page)
        return self.run_command(sys.executable, "tools/dev/check_manual_code.py", "--compiler", "c++")

    def accepts(self, page):
        code, output = self.check(page)
        self.assertEqual(code, 0, output)

    def refuses(self, page, line, reason):
        code, output = self.check(page)
        self.assertEqual(code, 1, page)
        self.assertRegex(output, rf"docs/deep/page.md:{line}:.*error: .*{reason}")

    def test_declarations_and_statements_mix(self):
        self.accepts(cpp("""#include <cstddef>
struct Ship { int hull = 3; };
Ship ship{world};
if (ship.hull > 1'000) {
    ship.hull = '{';
}
else ship.hull = from_prelude(); // (
std::size_t twice(int value,
                  const char* = "}") {
    return 2 * value;
}
const auto text = R"(
};)";
const auto later = [&] { return twice(ship.hull, text); };"""))

    def test_an_error_names_the_page_and_line(self):
        self.refuses("# Title\n\n" + cpp("int a = 1;\nvoid f() {}\n\nmissing(a);"), 7, "missing")
        self.refuses("- Item\n\n  ```cpp\n  void f() {\n      missing();\n  }\n  ```\n", 5, "missing")
        self.refuses(cpp("world = 1"), r"\d+", "expected")
        self.refuses(cpp("#include <missing.hpp>"), 2, "missing")

    def test_a_block_sees_earlier_declarations_of_its_page_alone_and_may_replace_them(self):
        self.accepts(cpp("struct A { int x; };") + cpp("A{}.x + 1;") + cpp("struct A { int y; };\nA{}.y + 1;"))
        self.refuses(cpp("OfAnotherPage a;"), 2, "OfAnotherPage")

    def test_a_warning_is_an_error(self):
        self.refuses(cpp("[[nodiscard]] int f() { return 1; }\nf();"), 3, "nodiscard")

    def test_only_loose_statements_take_names_for_granted(self):
        self.refuses(cpp("int f() { return world; }"), 2, "world")

    def test_a_given_comment_supplies_names(self):
        self.accepts("<!-- given:\nstruct A {};\nvoid take(A, int);\nint n = 0; -->\n" + cpp("take(A{}, n);"))
        self.refuses("<!-- given: int n = 0; -->\n\nProse.\n" + cpp("n++;"), 1, "just before")

    def test_a_whole_program_has_only_its_own_includes(self):
        self.accepts(cpp("#include <cstdlib>\nint main() { return std::abs(0); }"))
        self.refuses(cpp("int main() { return from_prelude(); }"), 2, "from_prelude")

    def test_an_excerpt_is_exact(self):
        note = "<!-- from: examples/sum.cpp -->\n"
        self.accepts(note + cpp("int a = 1;\n// ...\nreturn a + b;"))
        self.refuses(note + cpp("int a = 1;\nint b = 3;"), 4, "no such line")
        self.refuses(note + cpp("int a = 1;\nreturn a + b;"), 3, "in this order")
        self.refuses(note + cpp("int b = 2;\n// ...\nint a = 1;"), 3, "in this order")
        self.refuses("<!-- from: examples/gone.cpp -->\n" + cpp("int a = 1;"), 1, "no file")
        self.refuses("<!-- from: README.md -->\n" + cpp("struct OfAnotherPage {};"), 1, "is not C")

    def test_no_block_opts_out(self):
        self.refuses("```\nmissing();\n```\n", 1, "language")
        self.refuses("~~~c++\nmissing();\n~~~\n", 1, "language")
        self.refuses("```text\nweft::missing();\n```\n", 1, "looks like")
        self.refuses("Prose.\n\n    weft::missing();\n", 3, "looks like")
        self.refuses(cpp("#if 0\nmissing();\n#endif"), 2, "only #include")
        self.refuses("```cpp\nmissing();\n", 1, "never closed")


class Links(ScratchProject):
    def check(self, readme):
        self.write("README.md", f"[A](docs/a.md)\n{readme}\n")
        self.write("docs/a.md", "# The `weft` tool, again\n## Twice\n## Twice\n![B](b.png)\n```sh\n# Comment\n```\n")
        self.write("docs/b.png", "")
        self.write("docs/building.md", "")
        return self.run_command(sys.executable, "tools/dev/check_manual_links.py")[1]

    def test_good_links_pass(self):
        output = self.check("[a](docs/a.md#the-weft-tool-again) [b](docs/a.md#twice-1) [c](https://example.org)\n"
                            "`[](int x)` [d](docs/building.md)")
        self.assertNotRegex(output, r"(?m)^(README|docs)")

    def test_a_missing_file_image_or_heading_is_named(self):
        self.assertIn("README.md:2: there is no file 'docs/gone.md'", self.check("[a](docs/gone.md)"))
        self.assertIn("README.md:3: there is no file 'c.png'", self.check('\n<img src="c.png">'))
        self.assertIn("README.md:2: docs/a.md has no heading #comment", self.check("[a](docs/a.md#comment)"))
        self.assertIn("README.md:2: README.md has no heading #twice", self.check("[a](#twice)"))

    def test_what_the_readme_does_not_lead_to_is_named(self):
        self.write("docs/lost.md", "![C](c.png)")
        self.write("docs/c.png", "")
        self.assertRegex(self.check(""), r"docs/c.png:1: no chain.*\ndocs/lost.md:1: no chain")

    def test_a_comment_that_names_a_missing_page_is_named(self):
        self.write("src/a.cpp", "// See docs/a.md.\n// See docs/gone.md.\n")
        output = self.check("")
        self.assertIn("src/a.cpp:2: there is no page docs/gone.md", output)
        self.assertNotIn("src/a.cpp:1", output)


if __name__ == "__main__":
    unittest.main()
