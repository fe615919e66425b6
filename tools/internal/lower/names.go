package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/tools/internal/load"
)

// Keywords of C and C++, what the prelude defines, and what the compiler or the
// run-time support takes from the C library.
var reserved = strings.Fields(`
	alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return co_yield
	compl concept const const_cast consteval constexpr constinit continue decltype default delete do double
	dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace
	new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires
	restrict return short signed sizeof static static_assert static_cast struct switch template this thread_local
	throw true try typedef typeid typename typeof typeof_unqual union unsigned using virtual void volatile while xor
	xor_eq std linux unix i386 WIN32 WIN64 NULL offsetof unreachable EVAL ONLINE_JUDGE ATCODER`)

// These only clash at file scope.
var linked = strings.Fields(
	`main read write open creat close mprotect malloc calloc free memcpy memmove memset memcmp bcmp strlen
	snprintf strtod strtof sqrt floor ceil trunc fabs realloc qsort clock_gettime usleep GetSystemTimeAsFileTime`)

var (
	reservedForm = regexp.MustCompile(`^(_|go_|GO_|[iu](8|16|32|64)$|U?INT.*_(MAX|` +
		`MIN|C|WIDTH)$|(SIZE|PTRDIFF|WCHAR|WINT|SIG_ATOMIC)_M)|_t$`)
	notInName  = regexp.MustCompile(`[^A-Za-z0-9_]`)
	separators = regexp.MustCompile(`[^A-Za-z0-9]+`)
)

// cName keeps a Go name unless C will not have it.
func cName(name string) string {
	name = notInName.ReplaceAllStringFunc(name, func(letter string) string {
		return fmt.Sprintf("u%04x", []rune(letter)[0])
	})
	if reservedForm.MatchString(name) {
		return "v" + name + "_"
	} else if slices.Contains(reserved, name) {
		return name + "_"
	}
	return name
}

// A namer gives out the names at file scope.
type namer struct {
	taken map[string]bool
	// spoken holds every name of the author's, which no made-up name may take.
	spoken    map[string]bool
	own       map[types.Object]string
	typeNames map[string]bool
}

func (n *namer) reserveNames(main *load.Package) {
	n.taken, n.spoken, n.own = map[string]bool{}, map[string]bool{}, map[types.Object]string{}
	n.typeNames = map[string]bool{}
	for _, name := range linked {
		n.taken[name] = true
	}
	var named []types.Object
	for node := range ast.Preorder(main.Files[0].File) {
		if name, ok := node.(*ast.Ident); ok {
			n.spoken[cName(name.Name)] = true
			object := main.Info.Defs[name]
			if _, isType := object.(*types.TypeName); isType && !isParameter(object.Type()) ||
				object != nil && object.Parent() == main.Types.Scope() {
				named = append(named, object)
			}
		}
	}
	for _, object := range named {
		name := cName(object.Name())
		if n.taken[name] {
			name = n.global(name + "_")
		}
		n.own[object], n.taken[name] = name, true
		_, n.typeNames[name] = object.(*types.TypeName)
	}
}

func isParameter(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

// global returns a new name, like base.
func (n *namer) global(base string) string {
	base = cName(base[:min(len(base), 48)])
	name := base
	for i := 2; n.taken[name] || n.spoken[name]; i++ {
		name = fmt.Sprint(strings.TrimSuffix(base, "_"), "_", i)
	}
	n.taken[name] = true
	return name
}

// nameOf names an instance of a package-level object or a method.
func (t *translator) nameOf(object types.Object, arguments []types.Type) string {
	if name := t.own[object]; name != "" && len(arguments) == 0 {
		delete(t.own, object) // a local type of a generic function has several
		return name
	}
	name := object.Name()
	if function, ok := object.(*types.Func); ok && function.Signature().Recv() != nil {
		name = receiverOf(function).Obj().Name() + "_" + name
	}
	if object.Pkg() != t.Main.Types {
		name = object.Pkg().Name() + "_" + name
	}
	for _, argument := range arguments {
		name += "_" + t.mangle(argument)
	}
	return t.global(name)
}

func receiverOf(method *types.Func) *types.Named {
	receiver := types.Unalias(method.Signature().Recv().Type())
	if pointer, ok := receiver.(*types.Pointer); ok {
		receiver = types.Unalias(pointer.Elem())
	}
	return receiver.(*types.Named)
}

// mangle describes a type in a word.
func (t *translator) mangle(typ types.Type) string {
	return word(types.TypeString(typ, func(pkg *types.Package) string {
		if pkg == t.Main.Types {
			return ""
		}
		return pkg.Name()
	}))
}

func word(text string) string {
	return strings.Trim(separators.ReplaceAllString(
		strings.NewReplacer("[]", " slice ", "*", " ptr ").Replace(text), "_"), "_")
}
