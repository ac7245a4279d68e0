// What only Windows has. windows.h comes first, so that its macros are in force in Weft's headers.
#include <windows.h>

#include <weft/core.hpp>

#include <gtest/gtest.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <io.h>
#include <string>

namespace {

/// Runs the current test again, in a process that has a hidden console of its own, and gives its exit code.
DWORD run_again_on_a_console() {
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    std::string command = weft::concat("tests --gtest_filter=", test.test_suite_name(), '.', test.name());
    STARTUPINFOA startup{.cb = sizeof startup};
    PROCESS_INFORMATION child{};
    DWORD code = 1;
    SetEnvironmentVariableA("WEFT_ON_A_CONSOLE", "1");
    if (CreateProcessA(_pgmptr, command.data(), nullptr, nullptr, FALSE, CREATE_NO_WINDOW, nullptr, nullptr, &startup,
                       &child) != 0) {
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &code);
        CloseHandle(child.hThread);
        CloseHandle(child.hProcess);
    }
    SetEnvironmentVariableA("WEFT_ON_A_CONSOLE", nullptr);
    return code;
}

} // namespace

TEST(Windows, UsableCoresFollowsAffinity) {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    ASSERT_TRUE(GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present));
    ASSERT_TRUE(SetProcessAffinityMask(GetCurrentProcess(), allowed & (0 - allowed)));
    EXPECT_EQ(weft::usable_cores(), 1U);
    SetProcessAffinityMask(GetCurrentProcess(), allowed);
}

TEST(Windows, TheLogIsLegibleOnAConsoleOfAnotherCodePage) {
    if (std::getenv("WEFT_ON_A_CONSOLE") == nullptr) {
        EXPECT_EQ(run_again_on_a_console(), 0U);
        return;
    }
    const HANDLE screen =
        CreateConsoleScreenBuffer(GENERIC_READ | GENERIC_WRITE, 0, nullptr, CONSOLE_TEXTMODE_BUFFER, nullptr);
    ASSERT_TRUE(SetConsoleOutputCP(437));
    ASSERT_EQ(_dup2(_open_osfhandle(reinterpret_cast<std::intptr_t>(screen), _O_WRONLY), 2), 0);
    weft::log::info("Zoë и Ω");
    std::fflush(stderr);

    const std::wstring expected = L"info: Zoë и Ω";
    std::wstring shown(expected.size(), L'\0');
    DWORD read = 0;
    EXPECT_TRUE(ReadConsoleOutputCharacterW(screen, shown.data(), static_cast<DWORD>(shown.size()), {0, 0}, &read));
    EXPECT_EQ(shown, expected);
}
