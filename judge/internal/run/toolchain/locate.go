package toolchain

import (
	"cmp"
	"debug/dwarf"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/tools/instrument"
)

// An image is an executable's machine code, and its debugging information.
type image struct {
	code    []byte
	address uint64 // of the code
	isARM   bool
	debug   *dwarf.Data
	// static is the memory that its global variables start with. In ELF, largest is the symbol of the largest.
	static  units.Size
	largest string
}

func readImage(path string) (m image, err error) {
	var codeErr error
	if f, _ := elf.Open(path); f != nil {
		defer f.Close()
		if text := f.Section(".text"); text != nil {
			m.address, m.isARM = text.Addr, f.Machine == elf.EM_AARCH64
			m.code, codeErr = text.Data()
		}
		for _, segment := range f.Progs {
			m.static += units.Size(segment.Memsz - segment.Filesz)
		}
		if symbols, _ := f.Symbols(); len(symbols) > 0 {
			m.largest = slices.MaxFunc(symbols, func(a, b elf.Symbol) int { return cmp.Compare(a.Size, b.Size) }).Name
		}
		m.debug, err = f.DWARF()
	} else if f, _ := macho.Open(path); f != nil {
		defer f.Close()
		if text := f.Section("__text"); text != nil {
			m.address, m.isARM = text.Addr, f.Cpu == macho.CpuArm64
			m.code, codeErr = text.Data()
		}
		if data := f.Segment("__DATA"); data != nil {
			m.static = units.Size(data.Memsz)
		}
		// The compiler leaves the debugging information in a bundle beside the program.
		f, err = macho.Open(filepath.Join(path+".dSYM", "Contents", "Resources", "DWARF", filepath.Base(path)))
		if err == nil {
			defer f.Close()
			m.debug, err = f.DWARF()
		}
	} else if f, openErr := pe.Open(path); openErr == nil {
		defer f.Close()
		if header, ok := f.OptionalHeader.(*pe.OptionalHeader64); ok && f.Section(".text") != nil {
			m.address, m.isARM = header.ImageBase+
				uint64(f.Section(".text").VirtualAddress), f.Machine == pe.IMAGE_FILE_MACHINE_ARM64
			m.code, codeErr = f.Section(".text").Data()
			m.static = units.Size(header.SizeOfUninitializedData)
		}
		m.debug, err = f.DWARF()
	} else {
		err = openErr
	}
	return m, cmp.Or(err, codeErr)
}

// calls yields each call in a range of addresses: where it returns to, and what it calls. On x86
// it also yields bytes that only look like a call, which will not name one of our functions.
func (m image) calls(from, to uint64) iter.Seq2[uint64, uint64] {
	const x86Call, armCall = 0xe8, 0b100101
	return func(yield func(returnTo, callee uint64) bool) {
		for at := max(from, m.address); at < to && at+5 <= m.address+uint64(len(m.code)); at++ {
			bytes, goOn := m.code[at-m.address:], true
			if word := binary.LittleEndian.Uint32(bytes); m.isARM && at%4 == 0 && word>>26 == armCall {
				goOn = yield(at+4, at+uint64(int64(int32(word<<6)>>4)))
			} else if !m.isARM && bytes[0] == x86Call {
				goOn = yield(at+5, at+5+uint64(int32(binary.LittleEndian.Uint32(bytes[1:]))))
			}
			if !goOn {
				return
			}
		}
	}
}

// A lineRange is the code of one line.
type lineRange struct {
	from, to uint64
	line     int
}

const (
	helperPrefix = "__sanitizer_cov_trace_"
	blockHelper  = helperPrefix + "pc"
)

// read returns the names of the tracing helpers by their addresses, and the code of the lines of some files.
func (m image) read(sources []string) (helpers map[uint64]string, ranges []lineRange) {
	helpers = map[uint64]string{}
	for entries := m.debug.Reader(); ; {
		entry, _ := entries.Next()
		if entry == nil {
			return helpers, ranges
		}
		name, _ := entry.Val(dwarf.AttrName).(string)
		if address, ok := entry.Val(dwarf.AttrLowpc).(uint64); ok && strings.HasPrefix(name, helperPrefix) {
			helpers[address] = name
		}
		if entry.Tag != dwarf.TagCompileUnit {
			continue
		}
		lines, _ := m.debug.LineReader(entry)
		for last, row := (dwarf.LineEntry{}), (dwarf.LineEntry{}); lines != nil && lines.Next(&row) == nil; last = row {
			if last.File != nil && !last.EndSequence && last.Line > 0 &&
				slices.Contains(sources, path.Base(strings.ReplaceAll(last.File.Name, `\`, "/"))) {
				ranges = append(ranges, lineRange{last.Address, row.Address, last.Line})
			}
		}
	}
}

// locateCalls finds the compiler's calls of the helpers. A site is named by
// how far its call returns from the first of them.
func locateCalls(executable string, sources ...string) (Sites, error) {
	m, err := readImage(executable)
	if err != nil {
		return nil, fmt.Errorf("its traced build cannot be read: %w", err)
	}
	helpers, ranges := m.read(sources)
	sites, origin := Sites{}, uint64(0)
	for address, name := range helpers {
		if name == blockHelper {
			origin = address
		}
	}
	for _, r := range ranges {
		for returnTo, callee := range m.calls(r.from, r.to) {
			if name := helpers[callee]; name != "" {
				sites[uint64(uint32(returnTo-origin))] = instrument.Site{
					Line: r.line, IsComparison: name != blockHelper,
				}
			}
		}
	}
	if len(sites) == 0 {
		return nil, errors.New("no line of it was found in its traced build")
	}
	return sites, nil
}
