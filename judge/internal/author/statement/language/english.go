package language

import "strings"

const (
	atMostEN = `(?:not? exceed(?:ing)?|\S+n't exceed|at most|no more than|not more than|no (?:greater|larger|longer) than|` +
		`not (?:be )?(?:greater|larger|longer) than|less than or equal to|equal (?:to )?or less than|up to|<=)`
	optimumEN = `\b(?:minim|maxim|smallest|largest|the least|greatest|shortest|longest|cheapest|optimal)`
	statedEN  = `(?: per test|(?: (?:for|on|in|of) (?:this|the) (?:problem|task))? (?:is|of|has been \w+ to))?\W{0,4}`
	testRange = `\d{1,3}(?: ?(?:-|—|through|to|à|\.{2,3}) ?\d{1,3})?\b`
	// testList captures one such as "2-3, 7 and 9".
	testList = `(` + testRange + `(?:(?:,? (?:and|et|&) |, ?)` + testRange + `)*)`
	holdEN   = `(?:(?:will |all |each )?(?:satisf(?:y|ies)|ha(?:ve|s))|it is (?:also )?guaranteed|` +
		`we (?:will )?have)? ?(?:that )?`
	lettersEN = `(?:\S+ ){0,4}?(?:characters|letters|symbols|digits)`
)

// English is read in full.
var English = &Language{
	Name:   "English",
	Common: anywhere(`\b(?:the|and|is|of|line|input|output)\b`),
	Headings: map[Section]*Pattern{
		Story:       heading(`problem statement|subject|description|statement|task`),
		Input:       heading(`inputs?(?: format| specification| data)?(?: \(.*\))?`),
		Output:      heading(`outputs?(?: format| specification| data)?(?: \(.*\))?`),
		Constraints: heading(`constraints?|limits`),
		Limits:      heading(`runtime constraints`),
		Examples:    heading(`input/output samples|examples?(?: #?\d+)?|samples?(?: tests?| #?\d+)?`),
		SampleInput: heading(
			`(?:sample|example) input(?: ?#?\d+)?(?: \(file .*\))?|input ?#?\d+|input example(?: ?#?\d+)?`),
		SampleOutput: heading(
			`(?:sample|example) output(?: ?#?\d+)?(?: \(file .*\))?|output ?#?\d+|output example(?: ?#?\d+)?|` +
				`output for (?:the )?sample input(?: ?#?\d+)?`),
		Note: heading(`notes?|explanations?(?: #?\d+)?|hints?|(?:in|out)put details`),
		Other: heading(
			`problem name|interaction|input and output|input/output|problem credits`),
		Scoring:          heading(`scoring|subtasks?|partial scores?|grading`),
		LargeConstraints: heading(`performance constraints`),
	},
	Signs: map[Sign]*Pattern{
		TimeLimit: anywhere(`(?:time limit|maximum execution time\s*)` + statedEN + `(\d+(?:\.\d+)?) ?(?:(ms|` +
			`millisecond)|(s))`),
		MemoryLimit: anywhere(
			`(?:memory limit|maximum memory usage\s*)` + statedEN + `(\d+(?:\.\d+)?) ?(?:(ki?b|kilob)|(mi?b|` +
				`megab)|(gi?b|gigab))`),
		Interactive: anywhere(
			`(?:this|it) is an? \W*interactive|interactive\W* (?:task|problem)|(?:problem|task) is \W*interactive|` +
				`(?m:^\W*interaction(?: protocol)?\W*$)`),
		OfFunction: anywhere(`(?:create|write|implement|complete) (?:a|the) function`),
		AnyCase: anywhere(
			`\b(?:any|arbitrary) (?:letter )?(?:case \(|register)|(?:letter|answer|character|word|"\w+"|` +
				`print|output)s?[^.\n]{0,40} in (?:any|arbitrary|either) case|case[- ]insensitive|` +
				`case of (?:the )?letters does(?:n't|` +
				` not)`),
		AnyAnswer: anywhere(
			`\b(?:print|output|display|find|return|choose|give|submit)(?: out)?,? (?:just )?any\b|\b(?:any|arbitrary|` +
				`whatever) order|\bany (?:one )?of (?:them|these|those)\b|\b(?:multiple|several|many|` +
				`more than one) (?:\w+ ){0,2}(?:answers?|solutions?|ways?|variants|possibilities)\b[^.]*\bany\b|` +
				`\bany\b[^.]{0,60}(?:accepted|acceptable|considered correct|will do|allowed)|(?:do not|don't|` +
				`not?) (?:have|need|required) to minimi[sz]e|order (?:of [^.]{0,30})?does(?:n't| not) matter|\b(?:one|` +
				`some|any) (?:such|possible|valid|suitable|optimal) \w+|\bany (?:of the )?(?:maxim|minim|longest|shortest|` +
				`largest|smallest|optimal|suitable|valid|correct|possible)`),
		AnyAnswerElsewhere: anywhere(
			`(?:multiple|several|many|more than one) (?:\w+ ){0,3}(?:answers?|solutions?|ways?|` +
				`variants)\b[^.]*\bany\b|\b(?:print|output|find|construct|restore) any\b|(?:other|` +
				`another) (?:\w+ ){0,2}(?:answers?|` +
				`solutions?|outputs?) (?:is |are |exist|would |will )?(?:also )?(?:be )?(?:possible|valid|` +
				`correct|accepted|exist)|` +
				`(?:is|are|be) also (?:be )?(?:considered )?(?:a )?(?:valid|correct|accepted)|(?:do not|don't) (?:have|` +
				`need) to minimi[sz]e`),
		AlwaysSolvable: anywhere(
			`always possible|(?:solution|construction|answer) (?:always )?exists|there (?:always is|` +
				`is always) a solution|exists? (?:an answer|a solution|at least one)`),
		Witness: anywhere(
			`distinct (?:integers|numbers)|indices|indexes|permutation|<=|(?:should|must) (?:not exceed|` +
				`satisfy|be distinct)|operations|\bmoves\b|you(?:'ve| have)? (?:chosen|choose|wish|want)|` +
				`wrong answer|if there(?:'s|` +
				` is) no\b[^.]*\.\W*otherwise`),
		Optimum: anywhere(optimumEN),
		WitnessFollows: anywhere(optimumEN +
			`[^.\n]*\.\W*(?:(?:[io]n )?the (?:second|next|following) (?:\S+ )?lines?|then|after that)\b`),
		FixedOrder: anywhere(
			`(?:in|de)creasing|(?:a|de)scending|sorted|lexicograph|number of (?:\S+ ){0,3}(?:pairs|indices|` +
				`permutations)|modulo|error|decimal`),
		OneAnswer: anywhere(
			`minim|maxim|smallest|largest|\bleast|greatest|shortest|longest|number of|lexicograph|unique|` +
				`(?:single|one|an) (?:integer|number)|the answer`),
		Tolerance: anywhere(
			`\berror|\bprecision|\baccura|\bdiffers?\b|tolerance|(?:at least|up to) \S+ (?:\w+ )?(?:digits|` +
				`places)`),
		DecimalPlaces: anywhere(`at least (\d+) (?:\w+ )?(?:digits|places)`),
		AbsoluteError: anywhere(`absolute`),
		RelativeError: anywhere(`relative`),
		InputFile:     anywhere(`(?:input(?: format)?\W{0,4}\((?:file:? )?\W?|(?m:^)input\s*)(\w+\.(?:in|txt))\b`),
		OutputFile:    anywhere(`(?:output(?: format)?\W{0,4}\((?:file:? )?\W?|(?m:^)output\s*)(\w+\.(?:out|txt))\b`),
		SubtaskOfTests: anywhere(`^(?:(?:in|for) )?(?:inputs?|test ?cases?|tests?) ` +
			testList + `(?: ?\([^()]*points?\))?[,:— ]*` + holdEN),
		OtherTests: anywhere(`^(?:(?:in|for) )?(?:all )?(?:the )?(?:remaining|other|rest of the) (?:inputs|` +
			`test ?cases|tests|cases)[,:— ]*` + holdEN),
		OfTests: anywhere(`\b(?:inputs?|tests?|cases?|subtasks?) #?\d`),
		SubtaskOfShare: anywhere(`^(?:\w+, )?(?:in|for) (?:at least |about )?(an? (?:additional|further|other) |` +
			`another |the (?:other|remaining) )?` +
			`(\d+) ?% of (?:the |all )?(?:test ?cases|tests?|inputs?|points|cases|data)[,: ]*` + holdEN),
		SubtaskOfPoints: anywhere(`^(?:(?:subtask|group) ?#?\d+\W{0,3}|\d+[.)] )?(?:for |` +
			`worth )?[(\[]?(\d+) (?:points?|pts|marks)[)\]]?[,:.— ]*|` +
			`^\|? ?\d{1,2}(?: ?\| ?| )(\d{1,3})(?: ?\| ?| |$)`),
		PartialScore: anywhere(`^(?:an? )?(?:additional |another |extra )?(\d+) (?:additional |` +
			`more )?points (?:will be|are) (?:additionally )?(?:awarded|given) ` +
			`for (?:passing|solving) (?:all )?(?:the |a )?(?:test ?sets?|data ?sets?|` +
			`(?:test )?cases)(?: \d)?,? ?(?:satisfying|that satisf\w+|where|such that|with )?|` +
			`^in the (?:test ?set|data ?set) worth (?:another )?(\d+) points,`),
		Unconstrained: anywhere(`^\W*(?:there (?:are|is) )?(?:(?:no|without(?: any)?) (?:(?:additional|further|` +
			`other|extra|special) )?(?:constraint|restriction|limit)s?|` +
			`(?:the )?original constraints)\W*$`),
		TotalScore:     anywhere(`score ?(?::|for this problem is) ?(\d+) points`),
		FileStem:       anywhere(`(?-i:PROBLEM NAME)\W{1,6}(\w+)`),
		TimeMultiple:   anywhere(`time (?:and memory )?limits?[^.\n]{0,40}?(twice|double|half) the (?:default|usual)`),
		MemoryMultiple: anywhere(`memory limits?[^.\n]{0,40}?(twice|double|half) the (?:default|usual)`),
		UniqueAnswer: anywhere(
			`\b(?:order|answer|solution|sequence|way|result)s?\b[^.]{0,40}\b(?:is|are|be) (?:always )?(?:unique\b|` +
				`uniquely determined)|\b(?:exactly one|a unique|only one) (?:such |possible |valid )?(?:order|answer|` +
				`solution|sequence)`),
		Footer: anywhere(
			`copyright|©|^(?:language|source code|submit|problem credits|soumettre|login|sign in)\b`),
		NeedNotBeBest: anywhere(
			`(?:not|n't) (?:have|need|required|necessary) to (?:be )?(?:minim|maxim|optim)|no need to (?:minim|maxim)`),
		Bounding:     anywhere(`[<>]|range|exceed|at most|between|up to|error`),
		Abbreviation: anywhere(`\b(?:i\. ?e|e\. ?g|Mr|Mrs|Dr|St|vs)\.$`),
	},
	Words: map[Class]*Pattern{
		CopyButton:    word(`copy`),
		NumberNoun:    word(`integers?|numbers?|values?|ints?|elements|coordinates|indices|reals?`),
		TextNoun:      word(`strings?|words?|text|names?|character|letter|symbol`),
		StringNoun:    word(`strings?`),
		CharacterNoun: word(`characters|letters|symbols|digits|chars`),
		TableNoun:     word(`matrix`),
		LineNoun:      word(`lines?|rows?`),
		Adjective: word(`(?:single-)?space(?:-separated)?|separated|positive|non-?negative|non-?zero|non-?empty|` +
			`distinct|different|pairwise|unique|real|integer|natural|lower-?case|upper-?case|latin|english|` +
			`small|binary|following|` +
			`next|more|subsequent|additional|even|odd|decimal|successive`),
		Conjunction: word(`and`),
		Explanation: word(
			`—|-|where|denot\w+|represent(?:s|ing|ed)?|meaning|means|indicat\w+|which|whose|that|such|if`),
		StartsLimit: word(`most|least|than|exceed(?:ing)?`),
		Filler: word(
			`an?|the|these|those|this|it's|additionally|moreover|note|then|whose|numerical|all|each|every|any|is|are|` +
				`be|will|and|of|in|for|on|to|as|it|its|that|such|with|has|have|here|also|both|so|given|input|inputs|` +
				`values?|numbers?|integers?|strings?|characters?|letters?|symbols?|elements?|sequences?|pairs?|graph|` +
				`edges|contains?|consists?|consisting|composed|only|satisfy(?:ing)?|satisfies|inclusive|guaranteed|` +
				`english|latin|either|or|one|following|pairwise|query|queries|events?|type|kind|format|first|second|third|` +
				`fourth|\d+-?(?:st|nd|rd|th)|length|lengths|respectively|where|implies|Rightarrow|test|cases?|over|across|` +
				`single|file|non-?empty|undirected|represents|forms?|there|provided|digit|from|through|positive|` +
				`non-?negative|represented|consist|made|up|written|case|alphabets?|i\.e|among|any|inputs?|condition|` +
				`holds|satisfied|true|constraints|moreover|furthermore|additional|constraint|by|at|real|array|arrays|list|` +
				`grid|field|each|them|they|exclusive|except|always|note|please|we|you|other|words?|structure|` +
				`define|triples`),
		LayoutVerb: word(
			`contains?|containing|consists?|consisting|given|follows?|followed|following|lines?|holds?|has|` +
				`have|read|described|describes?|goes|comes?|starts|begins|written|includes?|input|gives?|specif(?:y|ies)`),
		LengthWord: word(`lengths?|characters|letters`),
		Total:      word(`sums?|total|summary|overall`),
		Plural:     word(`\pL+s`),
		Definite:   word(`the`),
		Each:       word(`each`),
		Of:         word(`of`),
		Or:         word(`or`),
		AlsoAWord:  word(`a|(?-i:I)`),
		Derived: word(
			`sums?|digits|characters|letters|lengths?|products?|differences?|distances?|degrees?|answers?|total|` +
				`adjacent|neighbou?ring|consecutive|areas?|substrings?|rows?|columns?`),
		Every:       word(`each|every`),
		All:         word(`all|pairwise|mutually`),
		KindOfQuery: word(`types?|kinds?|format|query|queries|operation|event`),
		Verdict:     word(`yes|no`),
		FollowsName: word(`of|consisting|and|is|are|to|or|in|has|was|with`),
		Defines:     word(`let`),
		WhichLine:   word(`first|second|third|fourth|fifth|next|last|final|only|single`),
		Through:     word(`\.\.\.|through|to`),
		Form:        word(`form`),
		ListNoun:    word(`\w*lists?|sequences?|arrays?|permutations?|order(?:ing)?`),
		PairNoun:    word(`pairs?|coordinates|points?|locations?|endpoints`),
		GridNoun:    word(`grids?|boards?|maps?|matri(?:x|ces)|tables?|pictures?|fields?|mazes?`),
		Function: word(
			`\w{4,}ly|\w+[^e]ed|giving|describing|specifying|containing|\S+'s|their|her|his|she|they|farmer|john|not|` +
				`but|between|about|into|than|would|can|may|ever|being|been|was|were|does|some|same|other|after|` +
				`before|terms|` +
				`range|most|least|new|initial|current|remaining|two|three|four|spaces?|[a-z]th`),
		Placeholder: word(`query|case|test|testcase|event|op|operation|q`),
	},
	Cues: map[Cue]*Pattern{
		OfCases: phrase(`test ?cases?|test-cases?|number of (?:\S+ )?(?:tests|cases|data ?sets|scenarios|` +
			`sets of input)|sub-?cases`),
		Promise: phrase(`guarantee[ds]?|(?:may|can) (?:safely )?assume|always (?:exists?|possible|be possible)|` +
			`inputs? (?:is|are|will be) such|` +
			`won.t exceed|tests are (?:generated|such)|additional constraints?(?: on the input)?|(?:tests?|inputs?|` +
			`data) (?:\S+ ){0,3}generated (?:uniformly|randomly|at random)`),
		Property: phrase(
			`distinct|different|unique|sorted|(?:ascending|descending|increasing|decreasing|chronological|clockwise|` +
				`counter-?clockwise|sorted|that) order|non-(?:de|in)creasing|increasing|decreasing|(?:is|are|` +
				`forms?) (?:a )?permutations?|(?:is|and) connected|acyclic|no two|no three|neither|never|always|` +
				`exactly (?:one|once|two|twice)|at (?:least|most)|exceed|exceeding|(?:greater|less|more|larger|` +
				`smaller|fewer) than|divisible|` +
				`multiple of|(?:is|are|an) (?:even|odd)|prime|valid|correct|balanced|regular|convex|symmetric|(?:is|are|` +
				`be|have) equal|the same (?:length|number)|non-?zero|cannot|can't|won't|(?:is|are|does|do|will|can|` +
				`must) not|doesn't|don't|there (?:is|are|will be) no|no \S+|none|must|(?:is|are) (?:a |the )?power of|` +
				`only if|except|palindrome|leading|once|binary (?:representation|notation|form)|hexadecimal|base \d+|` +
				`first \S+ (?:\S+ ){0,3}letters|(?:generated|obtained|formed) by`),
		Task: phrase(
			`find|sort|print|output|determine|calculate|compute|count|how many|number of|if|whether|called|call|` +
				`define[ds]?|definition|example|operations?|choose|select|want|wants|task|goal|recall|construct|` +
				`must|should|needs?|` +
				`make|become|becomes|is an? (?:array|sequence) (?:consisting|of)|such that|so that|after`),
		Proven: phrase(`can be (?:shown|proved|proven)|(?:can|could) (?:show|prove)|easy to (?:see|show|prove)|` +
			`under the(?:se| given)? constraints|irreducible fraction|possible to (?:show|prove)|use (?:\S+ ){0,3}64-bit`),
		Condition: phrase(`if|when|unless|or|exists?|otherwise|either|some|at least one|except`),
		AtMost:    phrase(atMostEN + `(?: than)? §`),
		PerCase:   phrase(`(?:in|within|for) (?:each|one|every|a single) test case`),
		Negation:  ending(`(?:not|never|\S+n't|cannot)(?: (?:be|a|an|all|pairwise|form|always))*`),
		Hedge: ending(`(?:not (?:necessari?ly|guaranteed|required|always)|` +
			`(?:may|might|need) not|(?:not|\S+n't) (?:have to|need))(?: \S+){0,7}`),
		Numbering:  ending(`(?:numbered|indexed|numerated|labell?ed)(?: \S+){0,4}`),
		Given:      phrase(`(?:you are|you're|we are|is) given|given`),
		Question:   phrase(`if|whether|when|otherwise`),
		Permissive: phrase(`may|might|can|could|possibl[ey]|allowed|not necessari?ly|any order|arbitrary`),
		Restrictive: phrase(
			`only|(?:can|may) (?:not|never|be reached|reach|get|travel|move|be represented|be obtained|be formed|` +
				`be uniquely)|not (?:be )?(?:allowed|possible)|assume|(?:is|it's) (?:always )?possible to|can't|` +
				`no|at (?:least|most)`),
		Combined: ending(`(?:product|difference|ratio) (?:of|between)(?: the| their)?`),
		InParts:  phrase(`then|followed|first|second|following|next|after|format`),
		Restates: phrase(
			`i \. e \.|that is ,|that is :|in other words|(?:this|that|which|it) (?:also )?means|formally`),
		Boilerplate: phrase(`(?:do not|don't) (?:use|write) the (?:"%\S+"|% \S+)|"cin"|"cout"|64-bit|` +
			`input limit\S+ for \S+ \d+ points|` +
			`exactly \S+ (?:\S+ )?(?:lines?|spaces?|integers?|` +
			`numbers?)|no (?:other|additional|extra|further) \S+|(?:not separated|no spaces|no particular order)|` +
			`(?:is|are) not (?:bounded|limited)|no (?:limits?|constraints?|restrictions?)|number of (?:different|` +
			`distinct)|do not affect|except for §|it is guaranteed|it's guaranteed|the constraints guarantee|` +
			`guaranteed`),
		OfOrdering: phrase(`order(?:ing)?s?|permut\S+|shuffl\S+|rearrang\S+|lined up|rank(?:ing)?s?`),
		OfIntervals: phrase(`intervals?|segments?|subarrays?|substrings?|range of|lower-left|(?:start|` +
			`begin)\S* (?:\S+ )*(?:end|finish)\S*`),
		OfPairs:    phrase(`twice|exactly (?:two|three) times`),
		OfRoutes:   phrase(`tree|connected|reach\S*|travel|(?:path|route) (?:from|between|exists)`),
		PointsBack: ending(`this|these|such`),
		NumberOf:   phrase(`^(?:(?:is|,|—|denotes|denoting) )?the number of`),
		Couple:     ending(`two|pair of`),
		AllValues:  phrase(`^(?:all|both) (?:\S+ )?(?:integers|numbers|values|coordinates|elements)`),
		OverCases:  phrase(`(?:over|across|among) (?:all|the)`),
		Possible:   phrase(`(?:is|are) (?:possible|allowed)|may|might`),
		Equals:     ending(`equals(?: to)?|equal to|\S+ is`),
		Asks:       phrase(`print|output|find|determine|compute|calculate|count|report|how many|what is|tell|modulo`),
		JustTheAnswer: phrase(
			`(?:print|output) (?:\S+ ){0,6}?(?:answer|result)(?: (?:to|for) (?:the|this) (?:problem|task|test case)|` +
				` as an integer| (?:in|on) (?:a|one) (?:single |separate )?line)? \.$`),
		Modulo: phrase(
			`(?:modulo|modulus|mod|remainder (?:\S+ ){0,8}?(?:by|modulo)) (?:the |a )?(?:prime )?(?:number )?§`),
		Counts: phrase(
			`(?:the|minimum|maximum|minimal|maximal|smallest|largest|least|total|possible|necessary) (?:number|count|` +
				`length|size) of|how many|count the`),
		Measures: phrase(
			`sum|total|cost|distance|time|length|area|amount|price|weight|size|number|seconds|minutes|days|moves|` +
				`steps|operations`),
		BestValue: phrase(
			`(?:minim|maxim|smallest|largest|least|greatest|shortest|longest)\S* (?:\S+ ){0,2}?(?:number|sum|cost|` +
				`length|value|total|amount|time|distance|size|score|weight)`),
		MayBeNegative: phrase(`negative|difference|minus|profit|balance|score|` +
			`coordinates?|subtract\S*|-\d+\S*[^1]|-[2-9]|\S+-\pL\S{0,3}[^\pL ]\S*`),
		MayBeEmpty: phrase(`empty (?:line|string)|nothing|blank line|(?:may|can|possibly) (?:be )?empty`),
		Several: phrase(`lines|integers|numbers|answers|all|each (?:query|of|line)|separated|then|followed|` +
			`second|following|next|list|` +
			`sequence|array|every`),
		EachQuery: phrase(
			`(?:each|every|per|all) (?:of )?(?:the )?(?:\S+ ){0,2}(?:query|queries|questions?|requests?)|(?:query|` +
				`queries) of (?:the )?(?:\S+ )?type|type-\S+ (?:query|queries)`),
		EachItem: phrase(
			`for (?:each|every|all)|each (?:line|of|query)|\S+-th (?:line|of them|integer|number|value|query|one)|` +
				`(?:that|this|such) (?:query|line)|lines ?, each`),
		Impossible: phrase(`(?:im)?possible|exists?|no (?:such|solutions?|answers?|ways?|valid|suitable)|` +
			`there (?:is|are|'s) (?:no|none|a|an|such)|` +
			`there's|there isn't|if no|cannot|can't|can|unable|fails?|unreachable`),
		Otherwise:     phrase(`otherwise|else|in the other case`),
		Follows:       phrase(`followed|and then|then (?:print|output|,)|and (?:in|on) the (?:next|second|following)`),
		AllDiffer:     phrase(`(?:pairwise )?(?:distinct|different)`),
		OfNumber:      phrase(`integers?|numbers?|modulo`),
		OfReal:        phrase(`real numbers?|floating\S*|decimal (?:point|places)|error|precision`),
		OfText:        phrase(`strings?|characters|letters|word|expression|name|time in`),
		OfPermutation: phrase(`permutation`),
		OneValue: phrase(`(?:single|one|only|an) (?:\S+ )?(?:integer|number)|^(?:print|output) the (?:minim|` +
			`maxim|number|sum|total|` +
			`smallest|largest)\S*`),
		Copula:      phrase(`is|are`),
		ForEachLine: phrase(`^for (?:each|every) [ij] (?:between|from|in) 1 (?:and|to|\.\.\.) §`),
		MoreValues: phrase(`^(?:followed by|and then|and (?:an?|one|two|three|four) (?:\S+ ){0,2}?(?:integers?|` +
			`strings?) \pL(?:_\S+)?)`),
		Gives: phrase(`(?:giv|represent|describ|specif|denot|indicat|contain|hold|list)\w*(?: the| their|` +
			` its| her| an?| each)?|— the|— their`),
		Joins:    phrase(`connect\w*|between|joins?|pair of|(?:list|order|ordering) of`),
		Likewise: phrase(`(?:and )?(?:similarly|likewise|the same holds) for(?: the)?`),
		Describes: phrase(
			`(?:denot|represent|describ|indicat|correspond|specif|separat|follow|mean|stand|mark|encod)\w*|` +
				`lines?|rows?|columns?|formats?|if|otherwise|when|numbered|indexed|labell?ed|enumerated|\S+-th|` +
				`\S+ is the|are the|` +
				`refers? to|see|test ?cases?|types?|quer(?:y|ies)|then|here|consists? of|is given|are given|` +
				`i \. e|that is|` +
				`let|we|you|your|contains?|counts? as|considered`),
		Supposes: phrase(`if|when|whenever|whether|suppose|wants?|wishes|would|must|should|can|could|may|needs?|` +
			`please|help|find|determine|` +
			`compute|calculate|count|print|output|call(?:ed)?|say|defined?|so that|such that|as long as|until|` +
			`goal|task|choose|chooses|select|after|recall|is (?:a|an|the) (?:sequence|array)`),
		OfJudging: phrase(`score|\d+ points|(?:time|memory) limit|memory :`),
		Only:      phrase(`only|solely|consists? of`),
		Example:   phrase(`for (?:example|instance)|an example|e \. g|such as|say|suppose|and so on`),
	},
	Numbers: map[string]int64{
		"one": 1, "single": 1, "two": 2, "three": 3, "four": 4, "five": 5,
		"six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
	},
	Ordinals: strings.Fields("first second third fourth fifth"),
	Rules:    englishRules, Alphabets: englishAlphabets,
	Graphs: englishGraphs, Generated: englishGenerated,
}
