@echo off
rem Starts Arrestor on the JDK in JAVA_HOME or on the PATH. ARRESTOR_OPTS holds options for Java.
setlocal
for %%H in ("%~dp0..") do set "ARRESTOR_HOME=%%~fH"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=0.5 -XX:MaxJavaStackTraceDepth=32 -XX:-UsePerfData -Xlog:disable -XX:+UseParallelGC -Xmn64m -XX:+AlwaysTenure -XX:MetaspaceSize=256m %JAVA_OPTS% %ARRESTOR_OPTS% "-Darrestor.home=%ARRESTOR_HOME%" -cp "%ARRESTOR_HOME%\lib\*" dev.arrestor.cli.Main %*
exit /b %ERRORLEVEL%
