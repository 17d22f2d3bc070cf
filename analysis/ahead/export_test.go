package ahead

// CountAdoptions calls f with a helper that is always ahead, and whose panics are not recovered.
func CountAdoptions(f func()) int {
	underTest = &struct{ adopted int }{}
	defer func() { underTest = nil }()
	f()
	return underTest.adopted
}
