package big

// Assign is how fmt reads an Int here.
func (z *Int) Assign(digits string, base int) bool {
	_, ok := z.SetString(digits, base)
	return ok
}
