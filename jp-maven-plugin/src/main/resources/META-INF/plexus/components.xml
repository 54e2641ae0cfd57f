<?xml version="1.0" encoding="UTF-8"?>
<!-- Not @Named, since Maven 3.8 cannot scan the class files of Java 17 for annotations. -->
<component-set>
  <components>
    <component>
      <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
      <role-hint>javaparty</role-hint>
      <implementation>jp.maven.internal.Takeover</implementation>
    </component>
    <component>
      <role>org.apache.maven.execution.MojoExecutionListener</role>
      <role-hint>javaparty</role-hint>
      <implementation>jp.maven.internal.JavacGuard</implementation>
    </component>
  </components>
</component-set>
