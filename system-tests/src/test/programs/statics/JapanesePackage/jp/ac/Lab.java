// main: jp.ac.Lab
package jp.ac;

/** A package that starts like the runtime's is a program's like any other: serving its paths does not initialize it. */
public class Lab {
    static {
        System.out.println("initialized");
    }

    public static void main(String[] args) {
        System.out.println(/** @at 1 */ new Sample().mass++);
    }
}

remote class Sample {
    int mass = 3;
}
