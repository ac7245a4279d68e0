shooter_test(shooter_window LABEL window)
