int step = 1;

int next_count(int count) {
    return count < 3 * step ? count + step : count;
}
