/** Compiled by javac. Nothing has used the class before. */
public class Opened {
    public static void main(String[] args) {
        System.out.println(Account.opened);
    }
}
