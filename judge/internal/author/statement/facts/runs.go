package facts

import (
	"slices"
	"strconv"
)

// everyRun reports that all the lists have a property, and that one is long enough to show it.
func everyRun(runs [][]string, has func([]string) bool) bool {
	return slices.ContainsFunc(runs, func(run []string) bool { return len(run) > 1 }) &&
		!slices.ContainsFunc(runs, func(run []string) bool { return !has(run) })
}

// numbersOf returns nil unless every token is a whole number.
func numbersOf(tokens []string) (numbers []int64) {
	for _, token := range tokens {
		n, err := strconv.ParseInt(token, 10, 64)
		if err != nil {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

func areDistinct(run []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(run)))) == len(run)
}

func isPermutation(run []string) bool {
	numbers := numbersOf(run)
	return numbers != nil && areDistinct(run) && slices.Min(numbers) >= 0 && slices.Min(numbers) <= 1 &&
		slices.Max(numbers)-slices.Min(numbers) == int64(len(run)-1)
}
