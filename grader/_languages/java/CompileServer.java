package gradeharness;

import java.io.*;
import javax.tools.ToolProvider;

/**
 * javac, kept running. It reads a command line from standard input, and answers with javac's status
 * and messages. Annotation processing is off, so no student's code runs here.
 */
public final class CompileServer {
    public static void main(String[] unused) throws IOException {
        DataInputStream orders = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream replies = new DataOutputStream(new BufferedOutputStream(System.out));
        while (true) {
            String[] words = new String[orders.readInt()];
            for (int i = 0; i < words.length; i++) {
                words[i] = new String(orders.readNBytes(orders.readInt()), "UTF-8");
            }
            ByteArrayOutputStream messages = new ByteArrayOutputStream();
            replies.writeInt(ToolProvider.getSystemJavaCompiler().run(null, messages, messages, words));
            replies.writeInt(messages.size());
            messages.writeTo(replies);
            replies.flush();
        }
    }
}
