sandbox_test(sandbox_window LABEL window)
