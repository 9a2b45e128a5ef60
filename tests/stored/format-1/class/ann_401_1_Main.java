// Synthetic sample.
public class Main {
    public static void main(String[] args) {
        System.out.println("Name?");
        String name = new java.util.Scanner(System.in).nextLine();
        System.out.println("[" + args[0] + "]\n" + args[1] + "\nHello, " + name);
    }
}
