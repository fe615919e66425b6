package language

import (
	"example.com/judgekit/judge/internal/format/syntax"
)

// englishRules are tried in order, and a word is read by only one of them.
var englishRules = []Rule{
	{"letters between", phrase(`(?:between|from) § (?:and|to) § (?:\( inclusive \) )?` + lettersEN),
		AText, inBars(between)},
	{"length between",
		phrase(`lengths? (?:\S+ ){0,8}?(?:between|from|at least) § (?:and|to|and at most) §|of length § (?:and|` +
			`to) §|(?:between|from) § (?:and|to) § (?:\( inclusive \) )?in length`), AText, inBars(between)},
	{"letters at least and at most", phrase(`at least § and at most § ` + lettersEN), AText, inBars(between)},
	{"length at most", phrase(`lengths? (?:\S+ ){0,10}?` + atMostEN + ` §`), AText, inBars(atMost)},
	{"letters at most", phrase(`(?:` + atMostEN + `|no \S+ (?:\S+ ){1,3}(?:larger|longer|more) than) § ` + lettersEN),
		AText, inBars(atMost)},
	{"equal lengths", phrase(`lengths? of (?:\S+ ){1,6}?(?:is|are) (?:equal|the same)(?: \.|$| ,)|(?:have|are of|` +
		`of) (?:the )?(?:equal|same) lengths?(?: \.|$| ,| that| which| \(| and| not)`), TwoTexts, equalLengths},
	{"odd length", phrase(`odd-length|of (?:an )?odd length`), AText, inBars(remainder(syntax.Odd))},
	{"even length", phrase(`even-length|of (?:an )?even length`), AText, inBars(remainder(syntax.Even))},
	{"length as adjective", phrase(`length-§|(\S+)-(?:character|letter|digit)`), AText, inBars(exactly)},
	{"length at least", phrase(`length (?:of )?at least §`), AText, inBars(atLeast)},
	{"of length", phrase(`(?:of|has|have|with) (?:the same |equal |a )?length (?:of )?(?:exactly )?§`),
		AText, inBars(exactly)},
	{"length is", phrase(`lengths? of (?:\S+ ){1,4}?(?:is|are|equals)(?: both| exactly| equal to)* §`),
		AText, inBars(exactly)},
	{"of letters", phrase(`(?:of|exactly|contains?|containing|with|has|have) § ` + lettersEN), AText, inBars(exactly)},
	{"no leading zero", phrase(`(?:no|without|not (?:contain|have)|doesn't (?:contain|have)) (?:any |extra |` +
		`unnecessary )?leading zeroe?s?`), AText, isKind(syntax.NoLeadingZero)},
	{"exactly one", phrase(`(?:exactly|only|and|,) one (?:character |letter |occurrence of |(?:square|` +
		`cell) (?:\S+ ){1,3})?("\S")|("\S") (?:occurs|appears|exists) exactly once`), AText, isKind(syntax.HasOne)},
	{"at least one", phrase(`(?:contains?|has|have|is) at least one (?:character |letter |occurrence of )?("\S")|` +
		`("\S") (?:occurs|appears) at least once`), AText, isKind(syntax.HasSome)},
	{"first character",
		phrase(`(?:first|1-st) (?:character|letter|digit) of \S+ is (?:not )?("\S"|\d)|(?:starts|begins|start|` +
			`begin) with ("\S")`), ACharacter, characterAt("1")},
	{"last character", phrase(`last (?:character|letter|digit) of \S+ is (?:not )?("\S"|\d)|ends? with ("\S")`),
		ACharacter, characterAt("")},
	{"decimals", phrase(`(?:at most|exactly|no more than|up to|with|` +
		`has) § (?:digits after (?:the )?decimal(?: point)?|decimal (?:places|digits))`),
		ANumber, isKind(syntax.Decimals)},
	{"at most a length", phrase(atMostEN + ` (?:the )?length of (?:the )?(?:string )?§`), ANumber, atMostLength},
	{"permutation from 0",
		phrase(`permutations? of (?:the )?(?:integers |numbers )?(?:from )?[({]?0\S*(?: (?:to|through|,|\.\.\.) \S+)*`),
		ASeries, permutationFrom(0)},
	{"permutation", phrase(`permutations?(?: of (?:the )?(?:integers |numbers |size |` +
		`length )?(?:from )?[^\sa-z]\S*(?: (?:to|through|,|\.\.\.) \S+)*)?|(?:by )?(?:permuting|` +
		`rearranging) \(1,\S+|each (?:integer|number) from 1 to \S+ (?:appears|occurs) exactly once|` +
		`(?:integers|numbers) 1 \.\.\. \S+ in some order|contains 1 , 2 , \.\.\. , \S+ exactly once(?: each)?`),
		ASeries, permutationFrom(1)},
	{"absolute value", phrase(`absolute values? (?:\S+ ){0,6}?` + atMostEN + ` §|` + atMostEN +
		` § (?:in|by) (?:\S+ )?absolute value`),
		Unbounded, inBars(atMost)},
	{"between", phrase(
		`(?:between|from|(?:in|from|within) the (?:inclusive )?range(?: from| of)?) § (?:and|to|through|\.\.\.) §`),
		Unbounded, between},
	{"in a range", phrase(`(?:in|from) (?:the )?(?:range|interval|segment) §`), Unbounded, inRange},
	{"at most", phrase(atMostEN + ` §`), Unbounded, atMost},
	{"at least", phrase(`(?:at least|not less than|no less than|greater than or equal to) §`), Unbounded, atLeast},
	{"one of", phrase(`(?:is|are|each|either|equal to|equals|be|\() § (?:, § )?(?:, § )?(?:, )?or §|` +
		`(?:is|either) (\d) (?:for|if) (?:\S+ ){1,8}?(?:or|and) (\d) (?:for|if|otherwise)`), Unbounded, OneOf},
	{"positive", phrase(`positive|natural`), IfUnbounded, from(1)},
	{"non-negative", phrase(`non-?negative`), IfUnbounded, from(0)},
	{"disjoint", phrase(`(?:mutually-|pairwise-)?disjoint|non-?overlapping|no two (?:\S+ )+?(?:overlap|intersect)`),
		AnInterval,
		isKind(syntax.Disjoint)},
	{"distinct pairs",
		phrase(`(?:pairs|points|positions|coordinates|cells|segments) (?:\S+ ){0,5}?(?:are|be) (?:all |` +
			`pairwise )?(?:distinct|different|unique)|no two (?:given )?(?:points|of them) (?:coincide|` +
			`are (?:the same|equal))|distinct (?:2\*?D |integer )?(?:pairs|points|positions?|locations?)|` +
			`no (?:ordered )?pair \(\S+ (?:appears|occurs) more than once|no two \S+ (?:\S+ ){0,3}?(?:at|in|have|` +
			`share) the same (?:point|position|coordinates|cell|location)`), APair, isKind(syntax.Distinct)},
	{"distinct",
		phrase(`distinct|(?:(?:are|be|pairwise|all) )*(?:different|unique)|no two (?:of them |\S+ )(?:coincide|` +
			`are (?:the same|equal)|(?:have|share) the same)|no (?:\S+ )+?(?:occurs|appears) (?:more than once|` +
			`twice)`), Unequal, isKind(syntax.Distinct)},
	{"strictly increasing", phrase(`(?:sorted )?(?:in )?(?:the )?strictly (?:increasing|ascending)(?: order)?`),
		ASeries, ordered(syntax.Less)},
	{"non-increasing", phrase(`(?:sorted )?(?:in )?(?:the )?(?:non-?increasing|non-?ascending)(?: order)?`),
		ASeries, ordered(syntax.AtLeast)},
	{"non-decreasing", phrase(`(?:sorted )?(?:in )?(?:the )?(?:non-?decreasing|non-?descending)(?: order)?`),
		ASeries, ordered(syntax.AtMost)},
	{"increasing order",
		phrase(`(?:sorted )?in (?:the )?(?:increasing|ascending) order|in (?:the )?order of increasing`),
		ASeries, ordered(syntax.Less)},
	{"sorted", phrase(`(?:in )?sorted order|from (?:the )?(?:smallest|least|lowest) to (?:the )?(?:largest|` +
		`greatest|highest)`), ASeries, ordered(syntax.AtMost)},
	{"even", phrase(`(?:is|are|an) (?:always |all |an )?even|even (?:integer|number)|even(?: \.)?$`),
		ANumber, remainder(syntax.Even)},
	{"odd", phrase(`(?:is|are|an) (?:always |all |an )?odd|odd (?:integer|number)|odd(?: \.)?$`),
		ANumber, remainder(syntax.Odd)},
	{"prime", phrase(`(?:is|are|a) (?:a )?prime|prime (?:integer|number)`), ANumber, isKind(syntax.Prime)},
	{"multiple", phrase(`(?:(?:is|are) )?(?:all |a )?(?:divisible by|multiples? of) §`),
		ANumber, remainder(syntax.Multiple)},
	{"power of two", phrase(`(?:is|are) (?:a |the )?powers? of (?:number )?(?:two|2)`),
		ANumber, is(syntax.Property{Kind: syntax.PowerOf, N: 2})},
}

var englishAlphabets = []AlphabetRule{
	{"both cases", phrase(`(?:upper-?|upper-?case|capital) (?:and|or) (?:lower-?case|small)|(?:lower-?|lower-?case|` +
		`small) (?:and|or) (?:upper-?case|capital)`), []syntax.Item{lowerCase, upperCase}},
	{"lower case", phrase(`lower[- ]?case|small (?:latin |english )?letters?`), []syntax.Item{lowerCase}},
	{"upper case", phrase(`upper[- ]?case|capital`), []syntax.Item{upperCase}},
	{"binary", phrase(`binary|zeroe?s and ones|ones and zeroe?s|zero or one`), characters("01")},
	{"digits", phrase(`digits?`), []syntax.Item{digits}},
	{"question marks", phrase(`question marks?`), characters("?")},
	{"underscores", phrase(`underscores?`), characters("_")},
	{"plus signs", phrase(`plus(?:es)?`), characters("+")},
	{"minus signs", phrase(`minus(?:es)?|hyphens?|dash(?:es)?`), characters("-")},
	{"dots", phrase(`dots?|periods?|full stops?`), characters(".")},
	{"spaces", phrase(`(?:are|and|or|of|,) spaces?|spaces? (?:and|or)`), characters(" ")},
	{"brackets", phrase(`brackets?|parenthes[ei]s`), characters("()")},
}

var englishGraphs = []GraphRule{
	{"tree", phrase(`tree|(?:exactly one|an? unique) (?:simple )?path|in exactly one way`), Tree},
	{"forest", phrase(`forest`), Forest},
	{"simple", phrase(`simple(?: \S+){0,3} graph|(?:is|and) (?:\S+ and )?simple|(?:no|not (?:contain|have)|` +
		`doesn't (?:contain|have)|without|neither) (?:any )?(?:(?:self-?)?loops (?:,|and|or|` +
		`nor) (?:no )?)?(?:multiple|multi-|parallel|duplicate|double|repeated) ?(?:edges|roads)|` +
		`(?:at most|no more than|not more than) one (?:\S+ )?(?:edge|road|link|passage|flight|route|` +
		`bridge|path) (?:between|connect\S+)|(?:connected|linked) (?:directly )?(?:by|with) (?:at most|` +
		`no more than) one|each pair (?:\S+ ){0,8}at most once|no two \S+ (?:connect\S*|` +
		`join) the same pair|no pair (?:\S+ ){1,5}by more than one \S+|no (?:\( unordered \) )?(?:pair|road|` +
		`edge) (?:\S+ ){0,6}?(?:more than once|twice)`),
		Simple},
	{"no loops", phrase(`(?:no|not (?:contain|have)|doesn't (?:contain|have)|without|neither|nor|` +
		`or) (?:any )?(?:self-?)?loops|connects (?:two )?(?:different|distinct) \S+|` +
		`no \S+ (?:\S+ ){0,3}?(?:connects?|leads|from) (?:\S+ ){0,3}?(?:to|with) itself`), NoLoops},
	{"connected",
		phrase(`(?:is|and) (?:\S+ and )?connected(?: \.|$| ,| and| \()|connected (?:\S+ ){0,3}?graph|(?:reach|` +
			`get|travel|go|move|path|reachable|drive|walk) (?:\S+ ){0,4}?(?:any|every|` +
			`each) (?:\S+ ){0,5}?(?:to|from) (?:any|every)(?: other)?|(?:any|every|` +
			`each) \S+ (?:\S+ ){0,3}?(?:reached|reachable) from|(?:travel|path|route|way|move|go|` +
			`walk) (?:\S+ ){0,3}?between (?:any|every|each) (?:two|pair of)`), Connected},
	{"acyclic", phrase(`acyclic|DAG|(?:no|not contain|not have|without) (?:directed )?cycles`), Acyclic},
	{"directed", phrase(`directed|one-way|unidirectional`), Directed},
}
