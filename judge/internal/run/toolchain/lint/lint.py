# Prints what would go wrong with some Python files on a site, a finding to a line, with tabs between
# its file, line, column, rule and words. The arguments are the site's version or "", its system, and the files.
import ast, builtins, importlib.util, io, re, symtable, sys, tokenize, warnings

version = tuple(map(int, sys.argv[1].split("."))) if sys.argv[1] else (99,)
# These came with Python 3.7, 3.8 and so on. A name that starts with a dot is a method.
ADDED = {name: minor for minor, names in enumerate("""
    dataclasses __future__.annotations time.time_ns time.perf_counter_ns math.remainder .isascii .reconfigure
    math.comb math.perm math.isqrt math.prod math.dist functools.cached_property statistics.fmean statistics.multimode typing.Final typing.Literal
    math.lcm math.nextafter functools.cache graphlib random.randbytes .removeprefix .removesuffix
    itertools.pairwise .bit_count
    math.cbrt math.exp2 sys.set_int_max_str_digits typing.Self
    itertools.batched math.sumprod""".strip().split("\n"), 7) for name in names.split()}
KEYWORDS = {
    ("itertools.accumulate", "initial"): 8, ("sum", "start"): 8, ("pow", "mod"): 8, ("zip", "strict"): 10,
    ("collections.namedtuple", "defaults"): 7, ("random.sample", "counts"): 9,
    **{("bisect." + name + side, "key"): 10 for name in ("bisect", "insort") for side in ("", "_left", "_right")},
}
SYNTAX = {"NamedExpr": (":=", 8), "Match": ("match", 10), "TypeAlias": ("type", 12), "TypeVar": ("a type parameter", 12)}
ONLY_UNIX = "resource fcntl termios tty pty pwd grp posix syslog readline os.fork os.pread signal.alarm signal.SIGALRM signal.setitimer".split()


def say(line, column, rule, words):
    print(path, line, column + 1, rule, words, sep="\t")


def check_age(node, name, minor=None):
    if node in guarded:
        return
    if name in ONLY_UNIX and sys.argv[2] == "windows":
        say(node.lineno, node.col_offset, "unix", name)
        return True
    minor = minor or ADDED.get(name, 0)
    if (3, minor) > version:
        say(node.lineno, node.col_offset, "toonew", "%s needs Python 3.%d" % (name.lstrip("."), minor))
        return True


def check_import(node, name, is_sure):
    check_age(node, name)
    spec = None if name in sys.builtin_module_names else importlib.util.find_spec(name)
    origin = spec and (spec.origin or "".join(spec.submodule_search_locations or []))
    if is_sure and spec is None and name not in sys.builtin_module_names:
        say(node.lineno, node.col_offset, "missing", name)
    elif is_sure and origin and "-packages" in origin:
        say(node.lineno, node.col_offset, "package", name)


def full_name(node):
    """Return a name with its module, however it was imported."""
    if isinstance(node, ast.Attribute):
        return full_name(node.value) + "." + node.attr
    name = getattr(node, "id", "")
    return imported.get(name, "?" if name in bound else name or "?")


def find_imports(tree):
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, (ast.Import, ast.ImportFrom)) else ():
            prefix = "%s." % node.module if hasattr(node, "module") else ""
            imported[alias.asname or alias.name] = prefix + alias.name
            for name in [*ADDED, *ONLY_UNIX, *(name for name, _ in KEYWORDS), "math.gcd", "math.hypot", "functools.lru_cache"]:
                if alias.name == "*" and name.startswith(prefix) and name[len(prefix):] not in bound:
                    imported[name[len(prefix):]] = name


def check_call(node, name):
    if name == "pow" and len(node.args) == 3 and isinstance(node.args[1], ast.UnaryOp):
        check_age(node, "pow with a negative power and a modulus", 8)
    elif name in ("math.gcd", "math.hypot") and (len(node.args) != 2 or isinstance(node.args[-1], ast.Starred)):
        check_age(node, name + " of other than two numbers", 9 if name == "math.gcd" else 8)
    for keyword in node.keywords:
        check_age(node, "%s with %s" % (name, keyword.arg), KEYWORDS.get((name, keyword.arg)))


def check_strings(text):
    """Find the f-strings that only 3.12 reads. It alone cuts them into tokens."""
    quotes = []
    for token in tokenize.tokenize(io.BytesIO(text).readline):
        kind = tokenize.tok_name[token.type]
        if kind == "FSTRING_END":
            quotes.pop()
        for quote in quotes[:-1] if kind == "FSTRING_MIDDLE" else quotes:
            if quote in token.string or "\\" in token.string or kind == "COMMENT" or kind == "NL" and len(quote) == 1:
                check_age(ast.Pass(lineno=token.start[0], col_offset=0), "an f-string with a backslash, or its own quote, in braces", 12)
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))


def visit(node, is_sure):
    for decorator in getattr(node, "decorator_list", ()):
        if full_name(decorator) == "functools.lru_cache":
            check_age(decorator, "lru_cache with no brackets", 8)
    if isinstance(node, ast.Import):
        for alias in node.names:
            check_import(node, alias.name.split(".")[0], is_sure)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        check_import(node, node.module.split(".")[0], is_sure)
        for alias in node.names:
            if check_age(node, node.module + "." + alias.name) or node in guarded:
                imported.pop(alias.asname or alias.name, None)  # its uses need no word of their own
    elif isinstance(node, ast.Attribute):
        check_age(node, full_name(node))
        check_age(node, "." + node.attr)
    elif isinstance(node, ast.Name) and "." in imported.get(node.id, ""):
        check_age(node, full_name(node))
    elif isinstance(node, ast.JoinedStr) and sys.version_info >= (3, 8):
        if re.search(r"\{[^{}]*[^{}=!<>:]= *([}:]|![rsa])", (ast.get_source_segment(source, node) or "").replace("{{", "")):
            check_age(node, "= in an f-string", 8)
    elif isinstance(node, ast.Subscript) and getattr(node.value, "id", "") in ("list", "dict", "set", "tuple") and node.value.id not in bound:
        check_age(node, node.value.id + "[...] as a type", 9)
    elif isinstance(node, ast.Call):
        check_call(node, full_name(node.func))
    elif type(node).__name__ in SYNTAX or getattr(node, "posonlyargs", None):
        check_age(getattr(node, "posonlyargs", [node])[0], *SYNTAX.get(type(node).__name__, ("/ among parameters", 8)))
    elif isinstance(node, ast.Name) and node.id in unbound:
        say(node.lineno, node.col_offset, "undefined", node.id + " is never given a value, so this line will crash if it is reached")
    for child in ast.iter_child_nodes(node):
        visit(child, is_sure and not isinstance(node, (ast.Try, ast.If, ast.FunctionDef)))


def is_guard(node):
    """Tell a statement that provides for a name's being absent."""
    if isinstance(node, ast.If):
        return any(word in ast.dump(node.test) for word in ("hasattr", "platform", "version_info", "id='os'"))
    return isinstance(node, ast.Try) and any(not h.type or re.search("Import|Module|Attribute|Exception", ast.dump(h.type)) for h in node.handlers)


def symbols(table):
    return table.get_symbols() + [symbol for child in table.get_children() for symbol in symbols(child)]


for path in sys.argv[3:]:
    with open(path, "rb") as file, warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        text = file.read()
        tree = ast.parse(text)
        compile(text, path, "exec")
    for warning in warned:
        if "literal" in str(warning.message) and '"is' in str(warning.message):
            say(warning.lineno, 0, "identity", "is compares objects, not values, and differs between interpreters; use == or !=")
    warnings.simplefilter("ignore")
    source, imported = text.decode("utf-8-sig"), {}
    every = symbols(symtable.symtable(source, path, "exec"))
    bound = {symbol.get_name() for symbol in every if symbol.is_assigned() or symbol.is_imported() or symbol.is_parameter()}
    unbound = {symbol.get_name() for symbol in every} - bound - set(dir(builtins)) - {"__file__", "__class__", "exit", "quit"}
    if any(word in text for word in (b"NameError", b"exec(", b"globals()", b"import *", b"import*")):
        unbound = set()
    guarded = {inner for node in ast.walk(tree) if is_guard(node) for inner in ast.walk(node)}
    find_imports(tree)
    check_strings(text)
    visit(tree, True)
