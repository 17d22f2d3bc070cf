package dap

import (
	"fmt"
	"strconv"
	"strings"
)

// A hitCondition picks the visits to a breakpoint that count, by their number from 1.
type hitCondition func(hits int64) bool

// parseHitCondition reads a number with an optional operator before it, such as ">= 3".
func parseHitCondition(text string) (hitCondition, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return func(int64) bool { return true }, nil
	}
	digits := strings.TrimLeft(text, "=!<>% ")
	operator := strings.TrimSpace(strings.TrimSuffix(text, digits))
	n, err := strconv.ParseInt(digits, 10, 64)
	if err == nil && n >= 0 {
		switch {
		case operator == "" || operator == "=" || operator == "==":
			return func(hits int64) bool { return hits == n }, nil
		case operator == "!=":
			return func(hits int64) bool { return hits != n }, nil
		case operator == ">":
			return func(hits int64) bool { return hits > n }, nil
		case operator == ">=":
			return func(hits int64) bool { return hits >= n }, nil
		case operator == "<":
			return func(hits int64) bool { return hits < n }, nil
		case operator == "<=":
			return func(hits int64) bool { return hits <= n }, nil
		case operator == "%" && n > 0:
			return func(hits int64) bool { return hits%n == 0 }, nil
		}
	}
	return nil, fmt.Errorf("`%s` is not a hit count: write 5 for the fifth visit, >= 5 for all from then on, or %% 5 for every fifth", text)
}
