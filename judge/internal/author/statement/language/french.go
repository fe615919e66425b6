package language

import (
	"example.com/judgekit/judge/internal/format/syntax"
)

const atMostFR = `(?:au plus|ne dépasse(?:ra|nt)? pas|inférieure?s? ou (?:égale?s?|égaux) à|jusqu'à|dépassant|au maximum)`

// French is read in full, with fewer rules than English.
var French = &Language{
	Name:   "French",
	Common: anywhere(`(?:^|\s)(?:les?|la|une?|des|est|et|ligne|entrée|sortie)\s`),
	Headings: map[Section]*Pattern{
		Story:            heading(`énoncé|défi`),
		Input:            heading(`(?:format d'|format de l')?entrée(?: \(.*\))?`),
		Output:           heading(`(?:format de (?:la )?)?sortie(?: \(.*\))?`),
		Constraints:      heading(`contraintes?`),
		Limits:           heading(`contraintes d'exécution`),
		Examples:         heading(`exemples?(?: \d+| d'entrée/sortie)?`),
		SampleInput:      heading(`exemple d'entrée(?: \d+)?|entrée #?\d+`),
		SampleOutput:     heading(`exemple de sortie(?: \d+)?|sortie #?\d+`),
		Note:             heading(`remarques?|commentaires?|explications?(?: #?\d+)?`),
		Other:            heading(`essayez vous-même|auteur du problème`),
		Scoring:          heading(`sous-tâches|barème`),
		LargeConstraints: heading(`contraintes de performances?`),
	},
	Signs: map[Sign]*Pattern{
		TimeLimit: anywhere(
			`(?:temps d['’]exécution maximum|limite de temps)\W{0,4}(\d+(?:[.,]\d+)?) ?(?:(ms|milliseconde)|(s))`),
		MemoryLimit: anywhere(
			`(?:mémoire maximum|limite de mémoire)\W{0,4}(\d+) ?(?:(ki?o|kilo)|(mi?o|méga)|(gi?o|giga))`),
		Interactive: anywhere(`problème (?:est )?interactif`),
		OfFunction:  anywhere(`(?:créez|écrivez) une fonction`),
		AnyCase:     anywhere(`(?:n'importe quelle|insensible à la|peu importe la) casse`),
		AnyAnswer: anywhere(
			`n'importe (?:laquelle|lequel|quel)|l'une? (?:quelconque|d'entre)|ordre quelconque`),
		AnyAnswerElsewhere: anywhere(`plusieurs (?:réponses|solutions)[^.]*n'importe`),
		AlwaysSolvable:     anywhere(`toujours possible`),
		OneAnswer: anywhere(
			`minim|maxim|plus (?:petit|grand|court|long)|nombre d|lexicograph|unique|un (?:seul )?entier`),
		Tolerance:     anywhere(`erreur|précision|\bprès\b`),
		AbsoluteError: anywhere(`absolue`),
		RelativeError: anywhere(`relative`),
		InputFile:     anywhere(`entrée \(fichier (\w+\.\w+)`),
		OutputFile:    anywhere(`sortie \(fichier (\w+\.\w+)`),
		SubtaskOfTests: anywhere(`^(?:(?:dans|pour) )?(?:les? |l')?(?:entrées?|tests?|cas de tests?) ` + testList +
			`[,:— ]*(?:(?:vérifi|satisf|respect)\S+ (?:à )?|on a )?`),
		OtherTests: anywhere(`^(?:(?:dans|pour) )?(?:les )?(?:autres (?:entrées|tests)|(?:entrées|` +
			`tests) restante?s)[,:— ]*`),
		OfTests:         anywhere(`(?:entrées?|tests?|tâches?) \d`),
		SubtaskOfPoints: anywhere(`^(?:sous-tâche \d+\W{0,3})?\(?(\d+) points?\)?[,:.— ]*()`),
		Unconstrained: anywhere(`^\W*(?:il n'y a |n'ont )?(?:aucune|pas de|` +
			`sans) contraintes?(?: (?:supplémentaire|additionnelle)s?)?\W*$`),
		Bounding: anywhere(`[<>]|erreur|entre|dépasse|au plus`),
	},
	Words: map[Class]*Pattern{
		CopyButton:    word(`copier`),
		NumberNoun:    word(`(?:d'|l')?entiers?|nombres?|valeurs?|réels?`),
		TextNoun:      word(`chaînes?|mots?|caractère|phrases?|messages?|textes?`),
		StringNoun:    word(`chaînes?`),
		CharacterNoun: word(`caractères|lettres|chiffres`),
		TableNoun:     word(`matrice`),
		LineNoun:      word(`lignes?`),
		Adjective:     word(`naturels?|positifs?|distincts?|suivantes?|prochaines|carrée|minuscules`),
		Conjunction:   word(`et`),
		Explanation:   word(`représentant|où|indiquant|désignant|qui`),
		Filler: word(
			`les?|la|l'\S+|une?|de|des|du|est|sont|sera|seront|et|tous|toutes|chaque|entiers?|nombres?|valeurs?|` +
				`coefficients?|éléments?|matrice|chaîne|lettres|compris|comprises?|inclus|in`),
		LayoutVerb: word(`contient|contiennent|comprendra|donne|lignes?|suivent`),
		LengthWord: word(`longueurs?|tailles?`),
		Total:      word(`somme`),
		Plural:     word(`\pL+s`),
		Definite:   word(`le|la|les`),
		Each:       word(`chacune?`),
		Of:         word(`des?`),
		Or:         word(`ou`),
		AlsoAWord:  word(`a|y|à`),
		WhichLine:  word(`première|deuxième|seconde|troisième|quatrième|suivante|dernière|seule|unique`),
		Through:    word(`\.\.\.|à`),
		Form:       word(`forme`),
		ListNoun:   word(`listes?|suites?|tableaux?|permutations?`),
		PairNoun:   word(`couples?|paires?|coordonnées|positions?|points?`),
		GridNoun:   word(`grilles?|cartes?|matrices?|plateaux?|labyrinthes?`),
		Function: word(
			`sur|dans|par|pour|avec|pas|aux?|ses|son|leurs?|cette|ces|\S+ment|\S+ant|d'\S+|entre|plus|deux|trois|vous`),
		StartsLimit: word(`plus|pas|dépassant|maximum`),
		Verdict:     word(`oui|non|yes|no`),
		FollowsName: word(`et|est|sont`),
	},
	Cues: map[Cue]*Pattern{
		OfCases: phrase(`cas de tests?|nombre de (?:tests|cas)`),
		Promise: phrase(`garantie?s?|(?:peut|pouvez) supposer|toujours (?:possible|une)|existe toujours`),
		Property: phrase(
			`distinct(?:e?s)?|différent(?:e?s)?|triée?s?|croissant|décroissant|permutations?|connexe|arbre|` +
				`jamais|toujours|exactement|au (?:moins|plus)|multiple de|divisible|pair|impair|premier nombre|` +
				`décimal|supérieure?|inférieure?|aucune?|ne \S+ pas`),
		Task:          phrase(`trouvez|retrouvez|affichez|calculez|combien|si|exemple|choisir`),
		Proven:        phrase(`peut (?:montrer|prouver)`),
		Condition:     phrase(`si|ou|lorsque|existe|sauf`),
		AtMost:        phrase(atMostFR + ` §`),
		Negation:      ending(`(?:pas|jamais|non)(?: (?:tous|toutes|un|une))?`),
		Hedge:         ending(`pas (?:nécessairement|forcément|garanti|toujours)(?: \S+){0,7}`),
		Numbering:     ending(`numérotée?s?(?: \S+){0,4}`),
		Question:      phrase(`si|lorsque`),
		Permissive:    phrase(`peut|peuvent`),
		Restrictive:   phrase(`que|pas|supposer`),
		InParts:       phrase(`puis|suivie?s?|première|deuxième|seconde|suivantes?|ensuite`),
		Restates:      phrase(`c'est-à-dire|autrement dit`),
		Asks:          phrase(`affichez|afficher|trouvez|calculez|combien|déterminez`),
		Counts:        phrase(`le nombre (?:de|d'\S+|minim\S+|maxim\S+)|combien`),
		OneValue:      phrase(`un (?:seul |unique )?(?:entier|nombre)`),
		BestValue:     phrase(`l[ea] plus (?:grande?|petite?|longue|long|courte?)|m(?:ax|in)im(?:um|ale?)`),
		Modulo:        phrase(`modulo §`),
		Several:       phrase(`lignes|entiers|chaque|puis|liste|séparés`),
		EachItem:      phrase(`pour (?:chaque|chacune?|tous|toutes)|chaque ligne|\S+-i?ème ligne`),
		Impossible:    phrase(`(?:im)?possible|existe|aucune?|pas de|peut`),
		Otherwise:     phrase(`sinon`),
		Follows:       phrase(`suivie? d\S+|puis`),
		AllDiffer:     phrase(`distincte?s`),
		OfText:        phrase(`chaîne|mot|caractères`),
		MayBeNegative: phrase(`négati\S+|différence`),
		OfOrdering:    phrase(`ordre|permutations?`),
		OfIntervals:   phrase(`intervalles?|début (?:\S+ )*fin`),
		OfPairs:       phrase(`en double|deux fois`),
		OfRoutes:      phrase(`arbre|atteindre|connexe`),
		NumberOf:      phrase(`^(?:est|,|correspondant) (?:le|au) nombre de`),
		Couple:        ending(`deux`),
		AllValues:     phrase(`tou(?:te)?s les (?:entiers|nombres|valeurs)`),
		Copula:        phrase(`est|sont`),
		MoreValues:    phrase(`^(?:suivie?s? d\S+|puis)`),
		Gives:         phrase(`(?:,|:|représentant|contient|contiennent|indiquant|donne) (?:la|le|les)`),
		Joins:         phrase(`reli\S+|entre`),
		Describes: phrase(`(?:représent|désign|indiqu|correspond|sépar|sui[vt]|signifi|numérot|compr|` +
			`conti)\S*|lignes?|forme|si|sinon|vous`),
		Supposes: phrase(
			`si|lorsque|veut|aimerait|doi(?:t|vent)|devez|peu(?:t|vent)|trouvez|affichez|calculez|de sorte que`),
		OfJudging: phrase(`mémoire|d'exécution|leçon`),
		Example:   phrase(`par exemple`),
	},
	Numbers: map[string]int64{"deux": 2, "trois": 3, "quatre": 4, "cinq": 5},
	Rules:   frenchRules, Alphabets: frenchAlphabets, Graphs: frenchGraphs,
	Generated: frenchGenerated,
}

var frenchRules = []Rule{
	{"caractères au plus", phrase(atMostFR +
		` § (?:caractères|lettres)|§ (?:caractères|lettres) (?:au plus|au maximum|ou moins)`), AText, inBars(atMost)},
	{"de longueur", phrase(`de (?:longueur|taille) §|de § caractères`), AText, inBars(exactly)},
	{"entre", phrase(`entre § et §`), Unbounded, between},
	{"au plus", phrase(atMostFR + ` §`), Unbounded, atMost},
	{"parmi", phrase(`(?:\(|est|vaut) § ou §`), Unbounded, OneOf},
	{"positif", phrase(`strictement positifs?|(?:strictement supérieure?|supérieure? strictement) à (?:zéro|0)`),
		IfUnbounded, from(1)},
	{"distincts", phrase(`distinct(?:e?s)?|(?:tous|toutes|deux) différente?s`), ASeries, isKind(syntax.Distinct)},
	{"une permutation", phrase(`une permutation`), ASeries, permutationFrom(1)},
	{"croissant", phrase(`(?:triée?s? )?(?:dans l'|par )ordre croissant`), ASeries, ordered(syntax.AtMost)},
	{"pair", phrase(`est pair|pair(?: \.)?$`), ANumber, isKind(syntax.Even)},
	{"impair", phrase(`est impair|impair(?: \.)?$`), ANumber, isKind(syntax.Odd)},
}

var frenchAlphabets = []AlphabetRule{
	{"minuscules", phrase(`minuscules?`), []syntax.Item{lowerCase}},
	{"majuscules", phrase(`majuscules?`), []syntax.Item{upperCase}},
	{"chiffres", phrase(`chiffres?`), []syntax.Item{digits}},
}

var frenchGraphs = []GraphRule{
	{"arbre", phrase(`un arbre|de l'arbre`), Tree},
	{"connexe", phrase(`connexe`), Connected},
	{"graphe simple", phrase(`graphe simple`), Simple},
	{"orienté", phrase(`graphe orienté`), Directed},
}
