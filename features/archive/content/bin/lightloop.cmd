@echo off
rem Runs the Lightloop that is installed around this script, on Windows.
rem UNTESTED: it has never been run on Windows. It follows libexec\launch.sh.
setlocal DisableDelayedExpansion
for %%T in ("%~dp0..") do set "LIGHTLOOP_TOP=%%~fT"

set "LIGHTLOOP_JAVA="
if defined JAVA_HOME for %%D in ("%JAVA_HOME:"=%") do set "CANDIDATE=%%~fD" & call :consider
for %%J in (java.exe) do for %%D in ("%%~dp$PATH:J..") do set "CANDIDATE=%%~fD" & call :consider
for /d %%V in ("%ProgramFiles%\*") do for /d %%D in ("%%~V\*25*") do set "CANDIDATE=%%~fD" & call :consider
if defined LIGHTLOOP_JAVA goto launch
>&2 echo lightloop: no JDK 25 was found; install one from https://adoptium.net, or set JAVA_HOME to yours
exit /b 1

:launch
"%LIGHTLOOP_JAVA%" "@%LIGHTLOOP_TOP%\config\jvm.options" %LIGHTLOOP_JAVA_OPTIONS% "-Dlightloop.install=%LIGHTLOOP_TOP%" -cp "%LIGHTLOOP_TOP%\lib\*" org.lightloop.launcher.cli.Main %*
exit /b %ERRORLEVEL%

rem Keeps the first candidate that is a Java 25. A variable carries it, as call would expand it again.
:consider
if defined LIGHTLOOP_JAVA exit /b
if not exist "%CANDIDATE%\bin\java.exe" exit /b
findstr /r /c:"^JAVA_VERSION=.25[^0-9]" "%CANDIDATE%\release" >nul 2>&1 || exit /b
set "LIGHTLOOP_JAVA=%CANDIDATE%\bin\java.exe"
exit /b
