package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The same sum in each language: a generator, a solution and a brute force.
var sumPrograms = []struct {
	extension, target, gen, solution string
}{{".c", "≥ 10", `#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
	srand(atoi(argv[1]));
	int n = 1 + rand() % 40;
	for (printf("%d\n", n); n--;) printf("%d ", rand() % 200000);
}
`, `#include <stdio.h>
int main(void) {
	long long n, x, sum = 0;
	for (scanf("%lld", &n); n--; sum += x) scanf("%lld", &x);
	printf("%lld\n", sum);
}
`}, {".cpp", "≥ 10", `#include <bits/stdc++.h>
int main(int argc, char **argv) {
	std::mt19937 random(atoi(argv[1]));
	int n = 1 + random() % 40;
	for (std::cout << n << '\n'; n--;) std::cout << random() % 200000 << ' ';
}
`, sumInCPP}, {".py", "≥ 25", `import random, sys
random.seed(sys.argv[1])
n = random.randint(1, 40)
print(n)
print(*(random.randrange(200000) for _ in range(n)))
`, `input()
print(sum(map(int, input().split())))
`}, {".java", "≥ 100", `public class Main {
	public static void main(String[] args) {
		java.util.Random random = new java.util.Random(Long.parseLong(args[0]));
		int n = 1 + random.nextInt(40);
		for (System.out.println(n); n > 0; n--) System.out.println(random.nextInt(200000));
	}
}
`, sumInJava}, {".rs", "", `fn main() {
    let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    println!("{}", seed % 40 + 1);
    (0..=seed % 40).for_each(|i| println!("{}", (seed + i) * 7919 % 200000));
}
`, `fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().skip(1).map(|x| x.parse::<i64>().unwrap()).sum::<i64>());
}
`}}

const sumInJava = `public class Main {
	public static void main(String[] args) {
		java.util.Scanner in = new java.util.Scanner(System.in);
		long sum = 0;
		for (int n = in.nextInt(); n > 0; n--) sum += in.nextLong();
		System.out.println(sum);
	}
}
`

const sumInCPP = `#include <bits/stdc++.h>
using namespace std;
int main() {
	int n;
	cin >> n;
	vector<long long> a(n);
	for (auto &x : a) cin >> x;
	sort(a.begin(), a.end());
	cout << accumulate(a.begin(), a.end(), 0LL) << '\n';
}
`

// command builds a program by hand, and returns the words that run it.
func command(source string) string {
	if filepath.Ext(source) == ".py" { // the interpreter itself, as a version manager's wrapper is slow
		return strings.TrimSpace(string(output("python3", "-c", "import sys; print(sys.executable)"))) + " " + source
	}
	program := newPath()
	switch extension := filepath.Ext(source); extension {
	case ".java":
		output("javac", "-d", program, write(filepath.Join(newPath(), "Main.java"), read(source)))
		return "java -XX:+UseSerialGC -cp " + program + " Main"
	case ".rs":
		output("rustc", "-O", "--crate-name", "program", "-o", program, source)
	default:
		output(map[string]string{".c": "gcc", ".cpp": "g++"}[extension], "-O2", "-o", program, source)
	}
	return program
}

func languages() {
	for _, p := range sumPrograms {
		dir := newPath()
		write(filepath.Join(dir, "format.txt"), []byte("n\na[n]\n1 <= n <= 40\n0 <= a < 200000\n"))
		solution := command(write(filepath.Join(dir, "main"+p.extension), []byte(p.solution)))
		write(filepath.Join(dir, "brute", "main"+p.extension), []byte(p.solution+"\n"))
		theirs := shellRate(50, command(write(newPath()+p.extension, []byte(p.gen))), solution, solution)
		output(judge, "stress", "--for", "1s", dir)
		awaitHeaders()
		ours := stressRate(dir)
		row("stress in "+p.extension+", from format.txt / shell loop",
			ours/theirs, p.target, "%.0f / %.0f cases a second", ours, theirs)
	}

	dir := newPath()
	write(filepath.Join(dir, "tests", "1.in"), []byte("2\n1 2\n"))
	write(filepath.Join(dir, "tests", "1.out"), []byte("3\n"))
	edit := func() string {
		return write(filepath.Join(dir, "main.cpp"),
			fmt.Appendf(nil, "%slong long edition = %d;\n", sumInCPP, time.Now().UnixNano()))
	}
	alone := func() { output("g++", "-std=gnu++17", "-O2", "-o", newPath(), edit()) }
	edit()
	output(judge, "--quick", dir)
	awaitHeaders()
	t := medians(7, func() { edit(); output(judge, "--quick", dir) }, alone)
	row("bits/stdc++.h: save to verdict / g++ alone", ratio(t[0], t[1]), "≤ 0.4", "%v / %v", t[0], t[1])
	savingJava()
}

func savingJava() {
	dir := newPath()
	write(filepath.Join(dir, "tests", "1.in"), []byte("2\n1 2\n"))
	write(filepath.Join(dir, "tests", "1.out"), []byte("3\n"))
	edit := func(dir string) string {
		return write(filepath.Join(dir, "Main.java"), fmt.Appendf(nil, "%sclass E%d {}\n", sumInJava, time.Now().UnixNano()))
	}
	edit(dir)
	watcher, await := watching(dir)
	defer stop(watcher)
	await()
	t := medians(9, func() { edit(dir); await() }, func() {
		output("sh", "-c", command(edit(newPath()))+" < "+filepath.Join(dir, "tests", "1.in"))
	})
	row("Java: save to verdict in --watch / javac and java", ratio(t[0], t[1]), "≤ 0.5", "%v / %v", t[0], t[1])
}

// awaitHeaders waits for the compilers that the judge has left running in the cache.
func awaitHeaders() {
	for busy := true; busy; time.Sleep(100 * time.Millisecond) {
		processes, _ := filepath.Glob("/proc/[0-9]*/cwd")
		busy = slices.ContainsFunc(processes, func(link string) bool {
			dir, _ := os.Readlink(link)
			return strings.HasPrefix(dir, os.Getenv("JUDGEKIT_CACHE"))
		})
	}
}
