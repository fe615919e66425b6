// A compiler that stays alive. Each request and reply is a length and a text. A request is words that NULs part: javac's
// arguments, or "" and a source whose nodes are wanted. A reply starts with 0 or 1, for success or failure.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.net.URI;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.*;
import static com.sun.source.tree.Tree.Kind.*;
import static java.nio.charset.StandardCharsets.UTF_8;

public class Resident extends TreePathScanner<Void, Void> {
    public static void main(String[] unused) throws IOException {
        DataInputStream in = new DataInputStream(System.in);
        DataOutputStream out = new DataOutputStream(System.out);
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        for (;;) {
            String request = new String(in.readNBytes(in.readInt()), UTF_8);
            StringWriter reply = new StringWriter();
            PrintWriter to = new PrintWriter(reply);
            int code = 0;
            if (request.startsWith("\0")) new Resident(javac, request.substring(1), to);
            else code = java.util.spi.ToolProvider.findFirst("javac").get().run(to, to, request.split("\0"));
            byte[] bytes = (Math.min(code, 1) + reply.toString()).getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
            out.flush();
        }
    }

    final Trees trees;
    final CompilationUnitTree file;
    final PrintWriter to;
    final String text;
    // Java must see a value given to each of these on every way, so no mutant may lose that.
    final Set<Element> unset = new HashSet<>();
    boolean isHash;

    Resident(JavaCompiler javac, String text, PrintWriter to) throws IOException {
        JavaFileObject source = new SimpleJavaFileObject(URI.create("Main.java"), JavaFileObject.Kind.SOURCE) {
            public CharSequence getCharContent(boolean unused) { return text; }
            public boolean isNameCompatible(String name, Kind kind) { return true; }
        };
        JavacTask task = (JavacTask) javac.getTask(null, null, error -> {},
            List.of("-proc:none", "-XDshould-stop.ifError=FLOW"), null, List.of(source));
        this.text = text;
        this.to = to;
        trees = Trees.instance(task);
        file = task.parse().iterator().next();
        task.analyze();
        scan(new TreePath(file), null);
    }

    TreePath pathOf(Tree t) { return new TreePath(getCurrentPath(), t); }
    long end(Tree t) { return trees.getSourcePositions().getEndPosition(file, t); }
    int offset(long at) { return text.substring(0, (int) at).getBytes(UTF_8).length; }

    String typeOf(Tree t) {
        String name = String.valueOf(trees.getTypeMirror(pathOf(t))).replaceAll("java.lang.|\\s", "").toLowerCase();
        return name.matches("integer|short|byte") ? "int" : name.equals("character") ? "char" : name;
    }

    boolean isWhole(Tree t) { return typeOf(t).matches("int|long|char"); }

    // print lists a node. Its first operand, or its cast, ends at middle. A node that javac made up has no end.
    void print(String role, Tree t, Tree first) { print(role, t, first, ""); }

    void print(String role, Tree t, Tree first, String type) {
        long start = trees.getSourcePositions().getStartPosition(file, t);
        if (end(t) > 0 && end(first) > 0)
            to.printf("%s %d %d %d %s\n", role, offset(start), offset(end(first)), offset(end(t)), type);
    }

    boolean has(Tree whole, java.util.function.Predicate<Tree> test) {
        return Boolean.TRUE.equals(new TreeScanner<Boolean, Void>() {
            public Boolean scan(Tree t, Void v) { return t != null && (test.test(t) || Boolean.TRUE.equals(super.scan(t, v))); }
            public Boolean reduce(Boolean a, Boolean b) { return Boolean.TRUE.equals(a) || Boolean.TRUE.equals(b); }
        }.scan(whole, null));
    }

    static boolean hasEffect(Tree t) { return t.getKind().name().matches(".*(ASSIGNMENT|CREMENT|INVOCATION)|NEW_.*"); }

    boolean isConstant(Tree whole) {
        return !has(whole, t -> {
            Element named = t instanceof IdentifierTree || t instanceof MemberSelectTree ? trees.getElement(pathOf(t)) : null;
            return hasEffect(t) || named instanceof VariableElement && ((VariableElement) named).getConstantValue() == null;
        });
    }

    Element target(Tree t) {
        return t instanceof AssignmentTree ? trees.getElement(pathOf(((AssignmentTree) t).getVariable())) : null;
    }

    // A unit holds no other, and nothing that the compiler must see as it is.
    void unit(String role, Tree t, Object type) {
        if (t != null && (role == "statement" || type.toString().matches("int|long|double|boolean")) &&
                !has(t, inner -> inner.getKind().name().matches("BLOCK|CLASS|LAMBDA.*|SWITCH.*|.*PATTERN") || unset.contains(target(inner))))
            print(role, t, t, type.toString());
    }

    void condition(ExpressionTree t) {
        if (t != null && !isConstant(t))
            unit("condition", t instanceof ParenthesizedTree ? ((ParenthesizedTree) t).getExpression() : t, "boolean");
    }

    public Void scan(Tree t, Void v) {
        if (t instanceof StatementTree) statement((StatementTree) t, getCurrentPath().getLeaf());
        else if (t instanceof ExpressionTree) expression(t);
        return super.scan(t, v);
    }

    public Void visitMethod(MethodTree t, Void v) {
        boolean outer = isHash;
        isHash = t.getName().toString().matches("(?i).*(hash|rand|rng|mix|xorshift).*");
        super.visitMethod(t, v);
        isHash = outer;
        return null;
    }

    void statement(StatementTree t, Tree parent) {
        if (t instanceof IfTree) condition(((IfTree) t).getCondition());
        if (t instanceof WhileLoopTree) condition(((WhileLoopTree) t).getCondition());
        if (t instanceof DoWhileLoopTree) condition(((DoWhileLoopTree) t).getCondition());
        if (t instanceof ForLoopTree) condition(((ForLoopTree) t).getCondition());
        if (t instanceof VariableTree) {
            Element declared = trees.getElement(pathOf(t));
            Tree value = ((VariableTree) t).getInitializer();
            if (declared == null) return;
            if (value == null && (declared.getKind() == ElementKind.LOCAL_VARIABLE || declared.getModifiers().contains(Modifier.FINAL)))
                unset.add(declared);
            unit("value", value, declared.asType());
            if (value instanceof NewArrayTree)
                for (Tree size : ((NewArrayTree) value).getDimensions()) unit("value", size, "int");
        }
        boolean isInHeader = parent instanceof ForLoopTree && ((ForLoopTree) parent).getStatement() != t;
        if (!Set.of(EXPRESSION_STATEMENT, RETURN, BREAK, CONTINUE).contains(t.getKind()) || isInHeader ||
                t.toString().matches("(?s)(super|this)\\(.*")) return;
        List<? extends StatementTree> siblings = parent instanceof BlockTree ? ((BlockTree) parent).getStatements() : List.of(t);
        int at = siblings.indexOf(t);
        if (at == 0 || siblings.get(at - 1).getKind() != EXPRESSION_STATEMENT) print("block", t, t);
        Tree inner = t instanceof ExpressionStatementTree ? ((ExpressionStatementTree) t).getExpression() : null;
        if (unset.contains(target(inner))) unit("value", ((AssignmentTree) inner).getExpression(), target(inner).asType());
        else unit("statement", t, "");
    }

    void expression(Tree t) {
        String kind = t.getKind().name();
        if (t instanceof BinaryTree) {
            Tree left = ((BinaryTree) t).getLeftOperand(), right = ((BinaryTree) t).getRightOperand();
            boolean isCutShift = kind.equals("LEFT_SHIFT") && typeOf(left).equals("int") && right.toString().matches("3[2-9]|[4-6]\\d");
            if (!isWhole(left) || !isWhole(right) || isConstant(t) && !isCutShift) return;
            if (kind.matches("PLUS|MINUS|MULTIPLY") && !isHash) print("arithmetic", t, left);
            if (kind.equals("LEFT_SHIFT") && !isHash) print("shift", t, left);
            // Two boxed numbers are compared by identity.
            if (kind.matches("(LESS|GREATER).*") || kind.endsWith("EQUAL_TO") && trees.getTypeMirror(pathOf(left)).getKind().isPrimitive())
                print("comparison", t, left);
        } else if (kind.matches("(PLUS|MINUS|MULTIPLY)_ASSIGNMENT") && !isHash) {
            CompoundAssignmentTree update = (CompoundAssignmentTree) t;
            if (isWhole(t) && isWhole(update.getExpression()) && !has(update.getVariable(), Resident::hasEffect))
                print("update", t, update.getVariable());
        } else if (t instanceof TypeCastTree && !isHash) {
            TypeCastTree cast = (TypeCastTree) t;
            if (cast.getType().toString().equals("int") && typeOf(cast.getExpression()).equals("long") && !isConstant(t))
                print("narrowing", cast.getExpression(), cast.getExpression());
        }
    }
}
