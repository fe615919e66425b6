//go:build !linux

package proc

import "errors"

// CanConfine reports whether a process can be kept from writing outside its folder.
func CanConfine() bool { return false }

func confineThread(string) error { return errors.ErrUnsupported }
