// Java's worker. It loads the program's classes afresh for each case, and speaks the frames of package wire.
// Its arguments are the program's class path and its main class.
import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.*;
import java.nio.file.*;
import java.util.*;

public class JudgekitWorker extends ClassLoader {
    static final int FINISHED = 0, CRASHED = 1, ABANDONED = 2, LARGEST_OUTPUT = 8 << 20, STDERR_KEPT = 1024;
    static final int BATCH_BYTES = 1 << 20, BATCH_NANOSECONDS = 50_000_000;
    static final File STDIN = new File(".stdin"), STDOUT = new File(".stdout");
    static final Map<String, byte[]> classes = new HashMap<>();
    static final java.util.regex.Pattern EDIT = java.util.regex.Pattern.compile("\\d+,\\d+,\\d+");
    static String folder, entry;
    static ClassLoader libraries;

    // The program's classes use these in place of FileDescriptor.in and out, and System.exit.
    public static FileDescriptor in, out;

    public static void exit(int code) {
        end(code);
        throw new Exit();
    }

    static class Exit extends Error {}

    // What a case does after its end, as in a finally block, does not count.
    static int status;
    static byte[] output, written;
    static File wanted;

    static synchronized void end(int code) {
        if (output != null) return;
        status = code & 255;
        output = take(STDOUT);
        written = take(wanted);
    }

    static byte[] take(File file) {
        try (InputStream from = new FileInputStream(file)) {
            return from.readNBytes(LARGEST_OUTPUT);
        } catch (IOException missing) {
            return new byte[0];
        }
    }

    // A new file is quicker than one that is emptied, which some file systems flush.
    static FileOutputStream create(File file) throws IOException {
        file.delete();
        return new FileOutputStream(file);
    }

    JudgekitWorker() { super(libraries); }

    // The program's own classes are looked for first, since a miss in the parents is slow.
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] code = classes.computeIfAbsent(name, n -> redirect(take(new File(folder, n.replace('.', '/') + ".class"))));
        Class<?> known = findLoadedClass(name);
        return known != null ? known : code.length > 0 ? defineClass(name, code, 0, code.length) : libraries.loadClass(name);
    }

    static final String CONSTANT_SIZES = "000559933555500435533"; // by tag

    // redirect adds this class to a class file's constants, and points the three names above at it.
    static byte[] redirect(byte[] code) {
        if (code.length == 0) return code;
        ByteBuffer from = ByteBuffer.wrap(code);
        int count = from.getChar(8), end = 10;
        int[] at = new int[count];
        for (int i = 1; i < count; i++) {
            int tag = code[at[i] = end];
            end += tag == 1 ? 3 + from.getChar(end + 1) : CONSTANT_SIZES.charAt(tag) - '0';
            if (tag == 5 || tag == 6) i++;
        }
        for (int start : at) {
            if (start == 0 || code[start] != 9 && code[start] != 10) continue;
            String name = "";
            for (int part : new int[] {from.getChar(start + 1), from.getChar(start + 3)}) {
                int text = at[from.getChar(at[part] + 1)];
                name += "/" + new String(code, text + 3, from.getChar(text + 1));
            }
            if (name.matches("/java/(lang/System/exit|io/FileDescriptor/(in|out))")) from.putChar(start + 1, (char) (count + 1));
        }
        byte[] own = JudgekitWorker.class.getName().getBytes();
        return ByteBuffer.allocate(code.length + own.length + 6).put(code, 0, end).put((byte) 1).putChar((char) own.length).put(own)
            .put((byte) 7).putChar((char) count).put(code, end, code.length - end).putChar(8, (char) (count + 2)).array();
    }

    static ByteBuffer request;
    static final ByteArrayOutputStream reply = new ByteArrayOutputStream();

    static int take() {
        for (int value = 0, shift = 0;; shift += 7) {
            int b = request.get();
            value |= (b & 127) << shift;
            if (b >= 0) return value;
        }
    }

    static byte[] takeBytes() {
        byte[] bytes = new byte[take()];
        request.get(bytes);
        return bytes;
    }

    static void put(long value) {
        for (; value > 127; value >>= 7) reply.write((int) value | 128);
        reply.write((int) value);
    }

    static void put(byte[] bytes) {
        put(bytes.length);
        reply.writeBytes(bytes);
    }

    static void fill(File file) throws IOException {
        try (OutputStream to = create(file)) { to.write(takeBytes()); }
    }

    static void serveCase() throws Exception {
        List<String> arguments = new ArrayList<>(List.of(new String(takeBytes())));
        arguments.remove("");
        fill(STDIN);
        take(); // draws are neither recorded nor replayed
        for (int n = 3 * take(); n > 0; n--) take();
        for (int n = take(); n > 0; n--) arguments.add(new String(takeBytes()));
        for (int n = take(); n > 0; n--) fill(new File(new String(takeBytes())));
        (wanted = new File(new String(takeBytes()))).delete();
        ByteArrayOutputStream stderr = new ByteArrayOutputStream() {
            public void write(byte[] bytes, int from, int n) { super.write(bytes, from, Math.max(0, Math.min(n, STDERR_KEPT - count))); }
        };
        long began = System.nanoTime();
        Object trace = "";
        int ending;
        try (FileInputStream stdin = new FileInputStream(STDIN); FileOutputStream stdout = create(STDOUT)) {
            in = stdin.getFD();
            out = stdout.getFD();
            output = null;
            System.setIn(new BufferedInputStream(stdin));
            System.setOut(new PrintStream(new BufferedOutputStream(stdout), true, "UTF-8"));
            System.setErr(new PrintStream(stderr));
            JudgekitWorker loader = new JudgekitWorker();
            ending = loader.run(arguments);
            Class<?> probes = loader.findLoadedClass(entry.substring(0, entry.lastIndexOf('.') + 1) + "Jk_");
            if (probes != null) trace = loader.call(probes.getDeclaredMethod("report"));
        }
        put(1 + (output.length == LARGEST_OUTPUT || written.length == LARGEST_OUTPUT ? ABANDONED : ending));
        put(System.nanoTime() - began);
        byte[] traced = trace.toString().getBytes();
        put(ByteBuffer.allocate(output.length + traced.length).put(output).put(traced).array());
        put(0); // draws
        put(status);
        put(stderr.toByteArray());
        put(written);
    }

    Object call(Method method, Object... arguments) throws ReflectiveOperationException {
        method.setAccessible(true);
        return method.invoke(null, arguments);
    }

    // run waits for the program's threads too, as Java does.
    int run(List<String> arguments) throws InterruptedException {
        // A mutant's argument is for its switches alone.
        System.setProperty("judgekit.edit", arguments.toString());
        arguments.removeIf(EDIT.asMatchPredicate());
        int code = 0;
        try {
            call(loadClass(entry).getDeclaredMethod("main", String[].class), (Object) arguments.toArray(new String[0]));
        } catch (NoSuchMethodException | NullPointerException newerKindOfMain) {
            end(0);
            return ABANDONED;
        } catch (Throwable crash) {
            code = 1;
        }
        for (Thread[] all = new Thread[64];;) {
            Thread.interrupted();
            Optional<Thread> other = Arrays.stream(all, 0, Thread.enumerate(all))
                .filter(t -> t != Thread.currentThread() && !t.isDaemon()).findAny();
            if (other.isEmpty()) break;
            other.get().join();
        }
        end(code);
        return status == 0 ? FINISHED : CRASHED;
    }

    public static void main(String[] args) throws Exception {
        String[] path = args[0].split(File.pathSeparator);
        URL[] jars = new URL[path.length - 1];
        for (int i = 1; i < path.length; i++) jars[i - 1] = new File(path[i]).toURI().toURL();
        libraries = new URLClassLoader(jars);
        folder = path[0];
        entry = args[1];
        Thread.setDefaultUncaughtExceptionHandler((thread, crash) -> {
            if (!(crash instanceof Exit)) System.err.println("Exception in thread \"" + thread.getName() + "\" " + crash);
        });
        // The first case would otherwise load these, and seem slow.
        new PrintWriter(new StringWriter()).printf("%d %f", new Scanner("1").nextLong(), Arrays.stream(new double[1]).map(x -> x).sum());
        DataInputStream fromJudge = new DataInputStream(System.in);
        OutputStream toJudge = new FileOutputStream(FileDescriptor.out);
        for (;;) {
            request = ByteBuffer.wrap(fromJudge.readNBytes(Integer.reverseBytes(fromJudge.readInt())));
            reply.reset();
            for (long began = System.nanoTime();
                request.hasRemaining() && reply.size() < BATCH_BYTES && System.nanoTime() - began < BATCH_NANOSECONDS;) serveCase();
            put(0);
            put(0); // the heap has its own limit, so no peak is told
            toJudge.write(ByteBuffer.allocate(4 + reply.size()).putInt(Integer.reverseBytes(reply.size())).put(reply.toByteArray()).array());
        }
    }
}
